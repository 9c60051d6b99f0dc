// One filter in its own core.
import { answerInBatches } from '../boundary/batches.js';
import { Core } from '../boundary/core.js';
import { ListError } from '../errors.js';
import { readProbes } from './probes.js';
import { arrayOf, writeUrl } from './url.js';

// `enum match` in the core.
export const NO_MATCH = 0;
export const INVALID = 2;
export const TOO_LONG = 3;
const NO_MEMORY = 4;
/** No match either, but the result has a target. */
export const WRAPPED = 5;
const TOO_DEEP = 6;

/** @typedef {import('./probes.js').Probe} Probe */

/**
 * A URL that could not be looked at is not ruled out.
 * @param {number} match
 */
const isPossible = (match) => match !== NO_MATCH && match !== INVALID && match !== WRAPPED;

/**
 * The text under which a list holds a probe's entry.
 * @param {Probe} probe
 */
export const listedForm = ({ expression, anyCase }) => (anyCase ? `${expression}#` : expression);

export class Sieve {
  core = new Core();
  #match = this.core.exports.match;
  #address = 0;
  #length = 0;

  /** @param {Uint8Array} bytes */
  static from(bytes) {
    const sieve = new Sieve();
    sieve.reserve(bytes.length).set(bytes);
    sieve.open(bytes.length, false);
    return sieve;
  }

  /**
   * Room in the core for the filter, so that it can be read straight into place.
   * @param {number} length
   */
  reserve(length) {
    this.#address = this.core.allocate(length);
    this.#length = length;
    return this.bytes;
  }

  /**
   * @param {number} length how many of the reserved bytes, from the first, are the filter
   * @param {boolean} isVerified by its SHA-256, which spares the checksum
   */
  open(length, isVerified) {
    this.#length = length;
    const wrong = this.core.exports.sieve_open(this.#address, length, Number(isVerified));
    if (wrong) throw new ListError('format', this.core.readCString(wrong));
  }

  /** A view, valid until the next call. */
  get bytes() {
    return this.core.bytes.subarray(this.#address, this.#address + this.#length);
  }

  get stageCount() {
    return this.core.exports.sieve_stage_count();
  }

  /** @param {string | URL} url */
  match(url) {
    const length = writeUrl(this.core, url);
    return this.#match(this.core.input, length);
  }

  /** @param {string | URL} url */
  mayMatch(url) {
    return isPossible(this.match(url));
  }

  /** @param {Iterable<string | URL>} urls */
  matchMany(urls) {
    const { core } = this;
    return answerInBatches(core, arrayOf(urls), core.exports.match_batch, (url) => this.match(url));
  }

  /** @param {Iterable<string | URL>} urls */
  mayMatchMany(urls) {
    const matches = this.matchMany(urls);
    for (let i = 0; i < matches.length; i++) matches[i] = isPossible(matches[i]) ? 1 : 0;
    return matches;
  }

  /**
   * @param {string | URL} url
   * @param {boolean} withMisses else only the entries that need confirming, without their bits
   * @returns {{ probes: Probe[], verdict: 'clean' | 'invalid', target: string | undefined }}
   *   the verdict holds if no probe is confirmed; the target is where a wrapped URL leads
   */
  trace(url, withMisses) {
    const { core } = this;
    const length = writeUrl(core, url);
    const match = core.exports.trace(core.input, length, Number(withMisses));
    if (match === NO_MEMORY) throw new RangeError('out of memory');
    const probes = readProbes(core);
    const verdict = match === NO_MATCH || match === WRAPPED ? 'clean' : 'invalid';
    if (match !== WRAPPED && match !== TOO_DEEP) return { probes, verdict, target: undefined };
    core.exports.target(core.input, length);
    return { probes, verdict, target: core.outputText() };
  }
}
