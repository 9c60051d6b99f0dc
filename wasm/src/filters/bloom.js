// The filter family. The filters themselves are in src/core; docs/filters.md is their manual.

import { answerInBatches } from '../boundary/batches.js';
import { LARGE_FILTER_BYTES } from './filter-arena.js';
import {
  isBytes,
  onlyOptions,
  positiveNumber,
  wholeNumber,
  wrongType,
} from './filter-arguments.js';
import { FilterHandle } from './filter-handle.js';

/** @typedef {string | Uint8Array} Key A string is the same key as its UTF-8 bytes. */

/**
 * @typedef {object} FilterTarget
 * @property {number} capacity How many keys it is made for.
 * @property {number} [errorRate] The share of absent keys that may test positive; 0.01 by default.
 */

/**
 * @typedef {object} Growth
 * @property {number} [growth] A stage's capacity over that of the one before: 1 to 16, 2 by default.
 * @property {number} [tightening] A stage's error rate over that of the one before; 0.8 by default.
 */

const CELLS = {
  bloom: { option: 'bits', perByte: 8 },
  counting: { option: 'counters', perByte: 2 },
};

/** @param {Record<string, unknown>} options */
function readTarget({ capacity, errorRate = 0.01 }) {
  const keys = wholeNumber('capacity', capacity);
  const rate = positiveNumber('errorRate', errorRate);
  return { keys, rate, roughCells: -1.5 * keys * Math.log2(rate) };
}

/**
 * @param {'bloom' | 'counting'} kind
 * @param {unknown} options
 */
function createFixed(kind, options) {
  if (options instanceof FilterHandle) return options;
  const { option, perByte } = CELLS[kind];
  if (option in Object(options)) {
    const size = onlyOptions(options, [option, 'hashes']);
    const cells = wholeNumber(option, size[option]);
    const hashes = wholeNumber('hashes', size.hashes, 64);
    return new FilterHandle(kind, cells / perByte, ({ exports }) =>
      exports[`${kind}_new_with_size`](cells, hashes),
    );
  }
  const { keys, rate, roughCells } = readTarget(onlyOptions(options, ['capacity', 'errorRate']));
  return new FilterHandle(kind, roughCells / perByte, ({ exports }) =>
    exports[`${kind}_new`](keys, rate),
  );
}

/** @param {unknown} options */
function createScalable(options) {
  if (options instanceof FilterHandle) return options;
  const given = onlyOptions(options, ['capacity', 'errorRate', 'growth', 'tightening']);
  const { keys, rate, roughCells } = readTarget(given);
  const [growth, tightening] = ['growth', 'tightening'].map((name) =>
    given[name] === undefined ? 0 : positiveNumber(name, given[name]),
  );
  return new FilterHandle('scalable', roughCells, ({ exports }) =>
    exports.scalable_new(keys, rate, growth, tightening),
  );
}

/**
 * @param {import('./filter-handle.js').Kind} kind
 * @param {Uint8Array} bytes
 * @returns {any} a handle, which the constructors take in place of their options
 */
const load = (kind, bytes) => FilterHandle.fromBytes(kind, bytes);

/**
 * An iterator may refill one buffer for each item, so each is read before the next is asked for.
 * @template T, U
 * @param {string} name
 * @param {Iterable<T>} items
 * @param {(item: T) => U} read
 */
function readEach(name, items, read) {
  if (typeof items === 'object' && items?.[Symbol.iterator]) return Array.from(items, read);
  throw wrongType(name, 'an array or other iterable object', items);
}

/** @param {Iterable<number>} positions */
function packPositions(positions) {
  const words = readEach('the positions', positions, (position) =>
    BigInt(wholeNumber('a position', position)),
  );
  return new Uint8Array(BigUint64Array.from(words).buffer);
}

/**
 * A Buffer's `slice` would not copy.
 * @param {Key} key
 */
const copyOfKey = (key) => (isBytes(key) ? new Uint8Array(key) : key);

/** A set of a fixed size that may claim a key it lacks, and never denies one it has. */
export class BloomFilter {
  #handle;

  /** @param {FilterTarget | { bits: number, hashes: number }} options */
  constructor(options) {
    this.#handle = createFixed('bloom', options);
  }

  /** @param {Uint8Array} bytes from `toBytes`, here or in C */
  static fromBytes(bytes) {
    return new BloomFilter(load('bloom', bytes));
  }

  /**
   * A new filter with the keys of two that were made with the same options.
   * @param {BloomFilter} first
   * @param {BloomFilter} second
   */
  static union(first, second) {
    for (const filter of [first, second]) {
      if (!(filter instanceof BloomFilter)) throw wrongType('each part', 'a BloomFilter', filter);
    }
    const union = BloomFilter.fromBytes(first.toBytes());
    const handle = union.#handle;
    const merge = handle.exports.bloom_union.bind(null, handle.address);
    handle.check(handle.withCopy(second.toBytes(), merge));
    return union;
  }

  get bits() {
    return this.#handle.exports.bloom_bits(this.#handle.address);
  }

  get hashes() {
    return this.#handle.exports.bloom_hashes(this.#handle.address);
  }

  /** @param {Key} key */
  add(key) {
    this.#handle.call(this.#handle.add, key);
  }

  /**
   * @param {Key} key
   * @returns {boolean} false when the key is certainly absent
   */
  has(key) {
    return this.#handle.call(this.#handle.has, key) !== 0;
  }

  /** @param {Iterable<Key>} keys */
  addMany(keys) {
    this.#inBatches(keys, true);
  }

  /**
   * @param {Iterable<Key>} keys
   * @returns {Uint8Array} for each key, 1 if it may be present and 0 if not
   */
  hasMany(keys) {
    return this.#inBatches(keys, false);
  }

  /** About how many distinct keys were added. Reads the whole filter. */
  estimatedCount() {
    return this.#handle.exports.bloom_estimated_count(this.#handle.address);
  }

  /** The share of absent keys that test positive now. Reads the whole filter. */
  currentErrorRate() {
    return this.#handle.exports.bloom_error_rate(this.#handle.address);
  }

  /**
   * The bits that a key probes.
   * @param {Key} key
   */
  positions(key) {
    this.#handle.call(this.#handle.exports.bloom_positions, key);
    return this.#handle.readPositions(this.hashes);
  }

  /** @param {Iterable<number>} positions */
  addPositions(positions) {
    const handle = this.#handle;
    handle.check(handle.call(handle.exports.bloom_add_positions, packPositions(positions)));
  }

  /** @param {Iterable<number>} positions */
  hasPositions(positions) {
    const handle = this.#handle;
    return handle.check(handle.call(handle.exports.bloom_test_positions, packPositions(positions)));
  }

  /** @returns {Uint8Array} */
  toBytes() {
    return this.#handle.toBytes();
  }

  /**
   * @param {Iterable<Key>} keys
   * @param {boolean} add
   */
  #inBatches(keys, add) {
    const handle = this.#handle;
    return answerInBatches(
      handle.core,
      Array.isArray(keys) ? keys : readEach('the keys', keys, copyOfKey),
      handle.exports.bloom_batch.bind(null, handle.address, Number(add)),
      (key) => handle.call(add ? handle.add : handle.has, key),
    );
  }
}

/** A Bloom filter that can also remove keys, in four times the room. */
export class CountingBloomFilter {
  #handle;

  /** @param {FilterTarget | { counters: number, hashes: number }} options */
  constructor(options) {
    this.#handle = createFixed('counting', options);
  }

  /** @param {Uint8Array} bytes from `toBytes`, here or in C */
  static fromBytes(bytes) {
    return new CountingBloomFilter(load('counting', bytes));
  }

  /** @param {Key} key */
  add(key) {
    this.#handle.call(this.#handle.add, key);
  }

  /**
   * @param {Key} key
   * @returns {boolean} false when the key is certainly absent
   */
  has(key) {
    return this.#handle.call(this.#handle.has, key) !== 0;
  }

  /**
   * Undoes one `add`. Remove only what was added: removing a false hit can lose other keys.
   * @param {Key} key
   * @returns {boolean} false when the key is plainly absent, and nothing changed
   */
  remove(key) {
    const handle = this.#handle;
    return handle.check(handle.call(handle.exports.counting_remove, key));
  }

  /** A new plain filter that gives the same answers. */
  toBloomFilter() {
    const handle = this.#handle;
    return BloomFilter.fromBytes(handle.toBytes(handle.exports.counting_to_bloom_bytes));
  }

  /** @returns {Uint8Array} */
  toBytes() {
    return this.#handle.toBytes();
  }
}

/** A counting filter that grows past its capacity and stays within its error rate. */
export class ScalableCountingBloomFilter {
  #handle;

  /** @param {FilterTarget & Growth} options */
  constructor(options) {
    this.#handle = createScalable(options);
  }

  /** @param {Uint8Array} bytes from `toBytes`, here or in C */
  static fromBytes(bytes) {
    return new ScalableCountingBloomFilter(load('scalable', bytes));
  }

  get stageCount() {
    return this.#handle.exports.scalable_stages(this.#handle.address);
  }

  /** The id of the latest `add`, or 0. */
  get lastId() {
    return this.#handle.exports.scalable_last_id(this.#handle.address);
  }

  /**
   * @param {Key} key
   * @param {number} id A whole number, no less than `lastId`. A timestamp will do.
   */
  add(key, id) {
    // One that has grown large moves out of its shared instance.
    const { isShared, exports, address } = this.#handle;
    if (isShared && exports.scalable_size(address) >= LARGE_FILTER_BYTES) {
      this.#handle = FilterHandle.fromBytes('scalable', this.toBytes());
    }
    this.#change(this.#handle.add, key, id);
  }

  /**
   * @param {Key} key
   * @returns {boolean} false when the key is certainly absent
   */
  has(key) {
    return this.#handle.call(this.#handle.has, key) !== 0;
  }

  /**
   * Undoes one `add`. Remove only what was added: removing a false hit can lose other keys.
   * @param {Key} key
   * @param {number} id The one that the key was added with.
   * @returns {boolean} false when the key is plainly absent, and nothing changed
   */
  remove(key, id) {
    return this.#change(this.#handle.exports.scalable_remove, key, id);
  }

  /** @returns {Uint8Array} */
  toBytes() {
    return this.#handle.toBytes();
  }

  /**
   * @param {import('./filter-handle.js').Export} operation
   * @param {Key} key
   * @param {number} id
   */
  #change(operation, key, id) {
    const handle = this.#handle;
    const length = handle.writeKey(key);
    return handle.check(
      operation(handle.address, handle.core.input, length, wholeNumber('id', id)),
    );
  }
}
