// One filter in its own core.
import { answerInBatches } from '../boundary/batches.js';
import { Core } from '../boundary/core.js';
import { ListError } from '../errors.js';
import { arrayOf, writeUrl } from './url.js';

// `enum match` in the core.
export const NO_MATCH = 0;
export const INVALID = 2;
export const TOO_LONG = 3;

const PROBE_KINDS = /** @type {const} */ (['host', 'marker', 'path']);
const BLOCK_BITS = 512;

/**
 * @typedef {object} Probe
 * @property {'host' | 'marker' | 'path'} kind a marker says that a host has listed paths
 * @property {string} expression the entry that was looked for
 * @property {boolean} anyCase
 * @property {boolean} hit
 * @property {boolean} exception its bits are set, but it is a protected host
 * @property {{ block: number, bits: { position: number, set: boolean }[] }[]} stages
 */

/**
 * The text under which a list holds a probe's entry.
 * @param {Probe} probe
 */
export const listedForm = ({ expression, anyCase }) => (anyCase ? `${expression}#` : expression);

/** @param {string} stages as `trace` in the core writes them */
function parseBits(stages) {
  return stages.split(';').flatMap((stage) => {
    /** @type {Probe['stages']} */
    const blocks = [];
    for (const number of stage.split(',').slice(0, -1).map(Number)) {
      const position = Math.floor(number / 2);
      const block = Math.floor(position / BLOCK_BITS);
      if (blocks.at(-1)?.block !== block) blocks.push({ block, bits: [] });
      blocks.at(-1)?.bits.push({ position: position % BLOCK_BITS, set: number % 2 === 1 });
    }
    return blocks;
  });
}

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

  /** @param {string | URL} url */
  match(url) {
    const length = writeUrl(this.core, url);
    return this.#match(this.core.input, length);
  }

  /** @param {string | URL} url */
  mayMatch(url) {
    // A URL that could not be looked at is not ruled out.
    return (this.match(url) & ~INVALID) !== NO_MATCH;
  }

  /** @param {Iterable<string | URL>} urls */
  matchMany(urls) {
    const { core } = this;
    return answerInBatches(core, arrayOf(urls), core.exports.match_batch, (url) => this.match(url));
  }

  /** @param {Iterable<string | URL>} urls */
  mayMatchMany(urls) {
    const matches = this.matchMany(urls);
    for (let i = 0; i < matches.length; i++) matches[i] = matches[i] & ~INVALID ? 1 : 0;
    return matches;
  }

  /**
   * @param {string | URL} url
   * @param {boolean} withMisses else only the entries that need confirming, without their bits
   * @returns {Probe[]}
   */
  probes(url, withMisses) {
    const { core } = this;
    const length = writeUrl(core, url);
    const match = core.exports.trace(core.input, length, Number(withMisses));
    if (match > TOO_LONG) throw new RangeError(core.readCString(core.exports.match_cause(match)));
    const lines = core.outputText().split('\n').slice(0, -1);
    return lines.map((line) => {
      const [kind, hit, exception, bits, text] = line.split(' ');
      const anyCase = text.endsWith('#');
      return {
        kind: PROBE_KINDS[Number(kind)],
        expression: anyCase ? text.slice(0, -1) : text,
        anyCase,
        hit: hit === '1',
        exception: exception === '1',
        stages: withMisses ? parseBits(bits) : [],
      };
    });
  }
}
