import protectedSites from '../../generated/protected.js';
import publicSuffixes from '../../generated/public-suffixes.js';
import { Core } from '../boundary/core.js';
import { addEntries } from './entry-set.js';
import { Sieve } from './sieve.js';

/** A bare filter, with no list or server behind it: it can say "no" or "maybe". */
export class UrlFilter {
  #sieve;

  /**
   * What `from` did not take, and why: junk, protected hosts, public suffixes, private addresses.
   * @type {import('./entry-set.js').Rejection[]}
   */
  leftOut = [];

  /**
   * @private
   * @param {Uint8Array} bytes
   */
  constructor(bytes) {
    if (!(bytes instanceof Uint8Array)) throw new TypeError('a filter is a Uint8Array of bytes');
    this.#sieve = Sieve.from(bytes);
  }

  /**
   * @param {Iterable<string | URL>} urls hosts and URLs
   * @param {{ falseHitRate?: number }} [options] for an ordinary URL; 0.0005 by default
   */
  static from(urls, { falseHitRate } = {}) {
    const core = new Core();
    for (const [areSuffixes, lines] of [protectedSites, publicSuffixes].entries()) {
      const length = core.write(lines);
      if (!core.exports.entries_guard(core.input, length, areSuffixes)) {
        throw new RangeError('out of memory');
      }
    }
    const leftOut = addEntries(core, urls);
    const wrong = core.exports.entries_to_sieve(
      Number(falseHitRate !== undefined),
      falseHitRate ?? 0,
    );
    if (wrong) throw new RangeError(core.readCString(wrong));
    const filter = new UrlFilter(core.output());
    filter.leftOut = leftOut;
    return filter;
  }

  /** @param {Uint8Array | ArrayBuffer} bytes from `toBytes`, or a list's `.sieve` file */
  static fromBytes(bytes) {
    return new UrlFilter(bytes instanceof ArrayBuffer ? new Uint8Array(bytes) : bytes);
  }

  /** @param {string | URL} url */
  mayMatch(url) {
    return this.#sieve.mayMatch(url);
  }

  /**
   * @param {Iterable<string | URL>} urls
   * @returns {Uint8Array} 1 or 0 for each
   */
  mayMatchMany(urls) {
    return this.#sieve.mayMatchMany(urls);
  }

  /** @returns {Uint8Array} */
  toBytes() {
    return this.#sieve.bytes.slice();
  }
}
