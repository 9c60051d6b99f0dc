// The files that confirm a hit, read by wasm/exports/buckets.c.
import { Core } from '../boundary/core.js';
import { ListError } from '../errors.js';
import { toHex } from '../list/manifest.js';

// As in src/core/wire/bucket.h.
const DIGEST_BYTES = 16;
export const MAX_BITS = 12;
export const MAX_BUCKET_BYTES = 4 * 1024 * 1024;
const DAY = 86_400_000;

/**
 * @typedef {'phishing' | 'malware' | 'scam' | 'other'} Category
 * @typedef {{ category: Category, feeds: string[], since: string, widened?: true }} Reason
 */

/** @type {Core | undefined} */
let shared;
// Making these texts costs more than finding the entry.
/** @type {Map<number, string>} */
const dates = new Map();
/** @type {Category[]} */
const categories = [];

/** @param {Uint8Array} bytes for its input */
function coreWith(bytes) {
  shared ??= new Core();
  shared.write(bytes);
  return shared;
}

/** @param {number} day since 1970, below 65,536 */
function dateOf(day) {
  if (!dates.has(day)) dates.set(day, new Date(day * DAY).toISOString().slice(0, 10));
  return /** @type {string} */ (dates.get(day));
}

/**
 * @param {Core} core
 * @param {number} number
 */
function categoryOf(core, number) {
  const { category_name } = core.exports;
  categories[number] ??= /** @type {Category} */ (core.readCString(category_name(number)));
  return categories[number];
}

/**
 * @param {Uint8Array} digest of an entry
 * @param {number} bits
 */
export function bucketNumberOf(digest, bits) {
  const core = coreWith(digest);
  return core.exports.bucket_of(core.input, bits);
}

/** Names the buckets and the feeds of one version. */
export class BucketIndex {
  #groupSize;
  #digests;
  /** @type {string[]} */
  #hashes;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    const core = coreWith(bytes);
    const wrong = core.exports.index_read(core.input, bytes.length);
    if (wrong) throw new ListError('format', core.readCString(wrong));
    const output = core.output();
    this.bits = output[0];
    this.count = 2 ** this.bits;
    this.#groupSize = output[1];
    const namesStart = 2 + this.count * DIGEST_BYTES;
    this.#digests = output.slice(2, namesStart);
    this.#hashes = new Array(this.count);
    /** By id, with an empty name where there is no feed. */
    this.feeds = new TextDecoder()
      .decode(output.subarray(namesStart))
      .replace(/\n+$/, '')
      .split('\n');
  }

  /**
   * The first half of a bucket's SHA-256, in hex.
   * @param {number} number
   */
  hashOf(number) {
    const start = number * DIGEST_BYTES;
    this.#hashes[number] ??= toHex(this.#digests.subarray(start, start + DIGEST_BYTES));
    return this.#hashes[number];
  }

  /**
   * The buckets that are always asked for together with this one, and itself.
   * @param {number} number
   */
  groupOf(number) {
    const first = number - (number % this.#groupSize);
    const group = [];
    for (let i = 0; i < this.#groupSize; i++) group.push(first + i);
    return group;
  }
}

export class Bucket {
  #sorted;
  #offsets;

  /**
   * @param {Uint8Array} bytes
   * @param {number} bits
   * @param {number} number
   */
  constructor(bytes, bits, number) {
    const core = coreWith(bytes);
    if (!core.exports.bucket_sort(core.input, bytes.length, bits, number)) {
      throw new ListError('format', 'a bucket is malformed');
    }
    this.#sorted = core.output().slice();
    // `find` puts a run behind a digest.
    core.reserveInput(DIGEST_BYTES + bytes.length);
    this.#offsets = new DataView(this.#sorted.buffer);
    this.size = this.#sorted.length;
  }

  /**
   * @param {Uint8Array} digest of an entry
   * @param {string[]} feedNames by id
   * @returns {Reason | undefined}
   */
  find(digest, feedNames) {
    const core = coreWith(digest);
    const at = 4 * core.exports.run_of(core.input);
    const run = this.#sorted.subarray(
      this.#offsets.getUint32(at, true),
      this.#offsets.getUint32(at + 4, true),
    );
    core.bytes.set(run, core.input + DIGEST_BYTES);
    const day = core.exports.run_search(core.input, core.input + DIGEST_BYTES, run.length);
    if (day < 0) return undefined;
    const { bytes } = core;
    const start = core.outputAddress();
    const end = start + core.exports.output_length();
    const feeds = [];
    for (let i = start + 2; i < end; i++) feeds.push(feedNames[bytes[i]] ?? '');
    /** @type {Reason} */
    const reason = { category: categoryOf(core, bytes[start]), feeds, since: dateOf(day) };
    if (bytes[start + 1]) reason.widened = true;
    return reason;
  }
}
