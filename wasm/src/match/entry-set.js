import { Core } from '../boundary/core.js';
import { arrayOf, textOf, writeUrl } from './url.js';

/** @typedef {{ text: string, reason: string }} Rejection */

/**
 * Adds each text to the core's set of entries.
 * @param {Core} core
 * @param {Iterable<string | URL>} texts
 * @param {() => void} [onAdded] may read the entry from the core's output
 * @returns {Rejection[]}
 */
export function addEntries(core, texts, onAdded) {
  const rejected = [];
  for (const text of arrayOf(texts)) {
    const length = writeUrl(core, text);
    const reason = core.exports.entries_add(core.input, length);
    if (reason) {
      core.output(); // Throws if the reason is a lack of memory.
      rejected.push({ text: textOf(text), reason: core.readCString(reason) });
    } else {
      onAdded?.();
    }
  }
  return rejected;
}

/** Entries held exactly and matched as a list's are, with no protections: one's own sites. */
export class EntrySet {
  #core = new Core();

  /** @param {Iterable<string | URL>} texts hosts and URLs */
  constructor(texts) {
    /** @type {Set<string>} */
    const entries = new Set();
    /** The texts that are no host or URL. */
    this.rejected = addEntries(this.#core, texts, () => entries.add(this.#core.outputText()));
    /** The others, in canonical form. */
    this.entries = [...entries];
  }

  /**
   * @param {string | URL} url
   * @returns {string | undefined} the broadest entry that covers it
   */
  match(url) {
    const length = writeUrl(this.#core, url);
    this.#core.exports.entries_match(this.#core.input, length);
    return this.#core.outputText() || undefined;
  }
}
