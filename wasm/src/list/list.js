// A live list: the filter answers most checks here, and buckets settle the rest.
import { sha256 } from '#platform';
import { failureOf, isMissingFile } from '../errors.js';
import { inParallel } from '../in-parallel.js';
import { suspectsIn } from '../match/links.js';
import { listedForm, NO_MATCH } from '../match/sieve.js';
import { canonicalize, textOf } from '../match/url.js';
import { readCheckOptions, textsOf } from './arguments.js';
import { settleLinks } from './scan.js';

const CONFIRMING_AT_ONCE = 64;

/**
 * @typedef {import('./arguments.js').CheckOptions} CheckOptions
 * @typedef {import('../match/sieve.js').Probe} Probe
 */

/**
 * @typedef {object} Result
 * @property {string} url
 * @property {'clean' | 'listed' | 'unconfirmed' | 'invalid'} verdict
 * @property {string} [target] where a wrapped link leads
 * @property {string} [entry] the entry that covers a listed URL
 * @property {import('../confirm/buckets.js').Category} [category]
 * @property {string[]} [feeds]
 * @property {string} [since] YYYY-MM-DD
 * @property {true} [widened] no feed names the entry itself, only a page on that site
 * @property {string} [cause] why it is unconfirmed
 * @property {import('../errors.js').Failure} [failure] the same, for programs
 * @property {string} [list] of several lists, the name of the one that it is listed or unconfirmed on
 */

/**
 * @typedef {object} Confirmation
 * @property {number} bucket the one that would hold the entry
 * @property {number[]} asked the buckets that are fetched together with it, now or earlier
 * @property {boolean} listed
 * @property {boolean} askedHost whether this explanation sent a request for it
 * @property {string} list of several lists, the name of the one that was probed
 * @typedef {Probe & Partial<Confirmation>} Step
 * @typedef {{ result: Result, canonical: string | null, steps: Step[], askedHost: boolean }} Explanation
 */

/**
 * @typedef {object} ListInfo
 * @property {string} id
 * @property {string} name
 * @property {number} version
 * @property {string} builtAt
 * @property {number} entries
 * @property {boolean} stale
 * @property {string} staleAt
 * @property {string} checkedAt when the list's host last answered
 * @property {number} filterBytes
 * @property {string} contact
 * @property {Record<string, string>} credits
 * @property {string} key
 * @property {import('../errors.js').Failure} [lastError] until an update succeeds
 * @property {ListInfo[]} [lists] of several lists, each one's own
 */

/**
 * What `open` gives, for one list or several.
 * @typedef {Pick<SingleList, keyof SingleList>} List
 */

export class SingleList {
  #updater;

  /** @param {import('./updater.js').Updater} updater */
  constructor(updater) {
    this.#updater = updater;
  }

  /**
   * False means that the URL is not listed. Nothing is sent.
   * @param {string | URL} url
   */
  mayMatch(url) {
    return this.#updater.use().sieve.mayMatch(url);
  }

  /**
   * @param {Iterable<string | URL>} urls
   * @returns {Uint8Array} 1 or 0 for each
   */
  mayMatchMany(urls) {
    return this.#updater.use().sieve.mayMatchMany(urls);
  }

  /**
   * The entries that the filter says may cover a URL, the broadest first. Nothing is sent.
   * One that matches in any letter case ends in `#`.
   * @param {string | URL} url
   */
  candidates(url) {
    const { probes } = this.#updater.use().sieve.trace(url, false);
    return [...new Set(probes.map(listedForm))];
  }

  /**
   * A fault of the network or the list's host gives `unconfirmed`, never a rejection.
   * @param {string | URL} url
   * @param {CheckOptions} [options]
   * @returns {Promise<Result>}
   */
  async check(url, options) {
    const text = textOf(url);
    const settings = readCheckOptions(options);
    if (this.#updater.use().sieve.match(text) === NO_MATCH) return { url: text, verdict: 'clean' };
    // With an `await` anywhere in this function, clean URLs would take a tenth longer.
    return this.#settle(text, settings);
  }

  /**
   * @param {Iterable<string | URL>} urls
   * @param {CheckOptions} [options]
   * @returns {Promise<Result[]>} in the same order
   */
  async checkMany(urls, options) {
    const texts = textsOf(urls);
    const settings = readCheckOptions(options);
    const matches = this.#updater.use().sieve.matchMany(texts);
    /** @type {Result[]} */
    const results = texts.map((url) => ({ url, verdict: 'clean' }));
    const unsettled = [];
    for (let i = 0; i < matches.length; i++) if (matches[i] !== NO_MATCH) unsettled.push(i);
    await inParallel(unsettled, CONFIRMING_AT_ONCE, async (i) => {
      results[i] = await this.#settle(texts[i], settings);
    });
    return results;
  }

  /**
   * The links in a text that are listed or unconfirmed, in order.
   * @param {string} text
   * @param {import('./arguments.js').ScanOptions} [options]
   * @returns {Promise<import('./scan.js').ScanResult[]>}
   */
  async scan(text, options) {
    const settings = readCheckOptions(options);
    const links = suspectsIn(this.#updater.use().sieve.core, text, Boolean(options?.addresses));
    return links.length ? settleLinks(links, (url) => this.#settle(url, settings)) : [];
  }

  /**
   * A check with its working shown.
   * @param {string | URL} url
   * @returns {Promise<Explanation>}
   */
  async explain(url) {
    const text = textOf(url);
    /** The entries for which a request was sent. @type {Set<string>} */
    const asked = new Set();
    const onAsked = (/** @type {Probe} */ probe) => asked.add(listedForm(probe));
    const result = await this.#settle(text, { ignore: new Set(), retry: true, onAsked });
    const { sieve, confirmer } = this.#updater.current;

    /** @param {Probe} probe */
    const confirmationOf = async (probe) => {
      const digest = await sha256(listedForm(probe));
      const asking = { retry: false, onAsked: () => onAsked(probe) };
      return confirmer.confirm(digest, asking).then(
        (reason) => ({ ...confirmer.placeOf(digest), listed: Boolean(reason) }),
        async () => ((await this.#updater.shelf.recall(digest)) ? { listed: true } : {}),
      );
    };
    const steps = sieve.trace(text, true).probes.map(async (probe) => {
      if (!probe.hit || probe.kind === 'marker') return probe;
      const confirmation = result.verdict === 'unconfirmed' ? {} : await confirmationOf(probe);
      return { ...probe, ...confirmation, askedHost: asked.has(listedForm(probe)) };
    });
    return {
      result,
      canonical: canonicalize(text),
      steps: await Promise.all(steps),
      askedHost: asked.size > 0,
    };
  }

  /**
   * Rejects with a ListError on failure, and keeps the last good version.
   * @returns {Promise<boolean>} whether a newer version was taken
   */
  update() {
    return this.#updater.update();
  }

  /** The list's newest 50,000 whole hosts, for blockers that need names. */
  newestHosts() {
    return this.#fromManifest((manifest) => this.#updater.names.hosts(manifest));
  }

  /** The list's newest hosts and paths: a large base that seldom changes, and the changes since. */
  newest() {
    return this.#fromManifest((manifest) => this.#updater.names.newest(manifest));
  }

  /** @returns {ListInfo} */
  get info() {
    const { current, poll, key, lastError } = this.#updater;
    const { id, name, version, builtAt, staleAt, entries, contact, credits } = current.manifest;
    return {
      id,
      name,
      version,
      builtAt,
      entries,
      stale: Date.now() > Date.parse(staleAt),
      staleAt,
      checkedAt: poll.checkedAt ? new Date(poll.checkedAt).toISOString() : builtAt,
      filterBytes: current.manifest.filter.size,
      contact,
      credits,
      key,
      lastError,
    };
  }

  /** Ends updates and requests. */
  close() {
    this.#updater.close();
  }

  /**
   * @template T
   * @param {(manifest: import('./manifest.js').Manifest) => Promise<T>} load
   */
  async #fromManifest(load) {
    const { manifest } = this.#updater.use();
    try {
      return await load(manifest);
    } catch (error) {
      if (!isMissingFile(error) || !(await this.#updater.moveOnFrom(manifest, false))) throw error;
      return load(this.#updater.current.manifest);
    }
  }

  /**
   * The result for a URL that the filter did not simply call clean.
   * @param {string} url
   * @param {import('./arguments.js').CheckSettings & { onAsked?: (probe: Probe) => void }} settings
   * @param {boolean} [mayCatchUp]
   * @returns {Promise<Result>}
   */
  async #settle(url, settings, mayCatchUp = true) {
    const { ignore, retry, onAsked } = settings;
    const { manifest, sieve, confirmer } = this.#updater.current;
    const { probes, verdict, target } = sieve.trace(url, false);
    /** @type {Result} */
    const result = target ? { url, verdict, target } : { url, verdict };
    const failed = [];
    let widened;
    // One at a time: a listed host needs no question about its paths, unless only they were reported.
    for (const probe of probes) {
      if (ignore.has(probe.expression) || ignore.has(listedForm(probe))) continue;
      const digest = await sha256(listedForm(probe));
      try {
        const reason = await confirmer.confirm(digest, { retry, onAsked: () => onAsked?.(probe) });
        if (reason && !reason.widened) return asListed(result, probe, reason);
        if (reason) widened ??= asListed({ ...result }, probe, reason);
      } catch (error) {
        failed.push({ probe, digest, error });
      }
    }
    if (widened || !failed.length) return widened ?? result;

    if (mayCatchUp && failed.some(({ error }) => isMissingFile(error))) {
      if (await this.#updater.moveOnFrom(manifest, retry))
        return this.#settle(url, settings, false);
    }
    for (const { probe, digest } of failed) {
      const reason = await this.#updater.shelf.recall(digest);
      if (reason) return asListed(result, probe, reason);
    }
    const failure = failureOf(failed[0].error);
    return { ...result, verdict: 'unconfirmed', cause: failure.message, failure };
  }
}

/**
 * @param {Result} result
 * @param {Probe} probe
 * @param {import('../confirm/buckets.js').Reason} reason
 */
function asListed(result, probe, { category, feeds, since, widened }) {
  // Field by field, since spreading takes longer than finding the entry.
  result.verdict = 'listed';
  result.entry = probe.expression;
  result.category = category;
  result.feeds = feeds;
  result.since = since;
  if (widened) result.widened = true;
  return result;
}
