// Which WebAssembly instance a filter lives in.
//
// An engine has room for only some thousands of instances, so small filters share one. A large
// filter has its own, since an instance gives memory back only when it is collected as a whole.

import { compiledFilterModule } from '#filter-module';
import { Core } from '../boundary/core.js';

/** The size from which a filter has an instance to itself. */
export const LARGE_FILTER_BYTES = 2 ** 20;
// These bound what a long-lived filter keeps alive, and what sharers can grow to together.
const MOST_SHARERS = 512;
const MOST_SHARED_BYTES = 2 ** 24;

export class Arena {
  /** @type {Arena | undefined} */
  static #open;

  core = new Core(compiledFilterModule());
  #placesLeft = MOST_SHARERS;
  /** @type {FinalizationRegistry<() => void>} */
  #registry = new FinalizationRegistry((free) => {
    free();
    this.#placesLeft++;
  });

  /** @param {number} bytes about how large the filter is */
  static for(bytes) {
    if (bytes >= LARGE_FILTER_BYTES) return new Arena();
    if (!Arena.#open || Arena.#open.#isFull()) Arena.#open = new Arena();
    return Arena.#open;
  }

  /**
   * Frees `address` when `owner` has been collected, unless the whole arena goes first.
   * @param {object} owner
   * @param {(address: number) => unknown} free
   * @param {number} address
   */
  adopt(owner, free, address) {
    this.#placesLeft--;
    this.#registry.register(owner, free.bind(null, address));
  }

  #isFull() {
    return this.#placesLeft === 0 || this.core.bytes.length > MOST_SHARED_BYTES;
  }
}
