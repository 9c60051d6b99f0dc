// One filter in WebAssembly memory, and the ways that values get in and out.

import { Arena, LARGE_FILTER_BYTES } from './filter-arena.js';
import { isBytes, wrongType } from './filter-arguments.js';

/** @typedef {'bloom' | 'counting' | 'scalable'} Kind the prefix of its exports */
/** @typedef {(...args: number[]) => number} Export */

// From `urlsieve_status`.
const ABSENT = 1;
const DATA_ERRORS = [4, 5, 6];

// Up to this length, a loop costs less than the call to TextEncoder.
const LONGEST_LOOPED_KEY = 20;

export class FilterHandle {
  /**
   * @param {Kind} kind
   * @param {number} bytes about how large it will be
   * @param {(handle: FilterHandle) => number} make returns the result of a constructor's export
   */
  constructor(kind, bytes, make) {
    this.kind = kind;
    this.isShared = bytes < LARGE_FILTER_BYTES;
    this.arena = Arena.for(bytes);
    this.core = this.arena.core;
    this.exports = this.core.exports;
    this.add = this.exports[`${kind}_add`];
    this.has = this.exports[`${kind}_has`];
    this.scratch = this.exports.filter_scratch();
    this.address = this.#made(make(this));
    this.arena.adopt(this, this.exports[`${kind}_free`], this.address);
  }

  /**
   * @param {Kind} kind
   * @param {Uint8Array} bytes
   */
  static fromBytes(kind, bytes) {
    if (!isBytes(bytes)) throw wrongType('the bytes', 'a Uint8Array', bytes);
    return new FilterHandle(kind, bytes.length, (handle) =>
      handle.withCopy(bytes, handle.exports[`${kind}_from_bytes`]),
    );
  }

  /**
   * Calls an export with the filter and a key.
   * @param {Export} operation
   * @param {string | Uint8Array} key
   */
  call(operation, key) {
    const length = this.writeKey(key);
    return operation(this.address, this.core.input, length);
  }

  /**
   * @param {string | Uint8Array} key
   * @returns {number} its length at `core.input`
   */
  writeKey(key) {
    if (typeof key !== 'string') {
      if (!isBytes(key)) throw wrongType('a key', 'a string or a Uint8Array', key);
    } else if (key.length <= LONGEST_LOOPED_KEY && this.#writeAscii(key)) {
      return key.length;
    }
    return this.core.write(key);
  }

  /** @param {number} count */
  readPositions(count) {
    return Array.from(new BigUint64Array(this.core.bytes.buffer, this.scratch, count), Number);
  }

  /**
   * @param {Uint8Array} bytes
   * @param {(address: number, length: number) => number} use
   */
  withCopy(bytes, use) {
    const address = this.core.copyIn(bytes);
    const result = use(address, bytes.length);
    this.exports.release(address);
    return result;
  }

  /** @param {Export} serialize */
  toBytes(serialize = this.exports[`${this.kind}_to_bytes`]) {
    const address = this.#made(serialize(this.address));
    const [length] = new Uint32Array(this.core.bytes.buffer, this.scratch, 1);
    try {
      return this.core.bytes.slice(address, address + length);
    } finally {
      this.exports.release(address);
    }
  }

  /**
   * Throws if the status is an error.
   * @param {number} status
   * @returns {boolean} false when it says that the key is absent
   */
  check(status) {
    if (status <= ABSENT) return status !== ABSENT;
    const cause = this.core.readCString(this.exports.status_text(status));
    throw DATA_ERRORS.includes(status) ? new Error(cause) : new RangeError(cause);
  }

  /** @param {number} result an address, or a status negated */
  #made(result) {
    if (result < 0) this.check(-result);
    return result;
  }

  /** @param {string} key */
  #writeAscii(key) {
    const { bytes, input } = this.core;
    let allBits = 0;
    for (let i = 0; i < key.length; i++) {
      const code = key.charCodeAt(i);
      allBits |= code;
      bytes[input + i] = code;
    }
    return allBits < 0x80;
  }
}
