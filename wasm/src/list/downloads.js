// Confirmation's downloads: shared while they run, kept once they are there, limited in number,
// and held back after failures.

import { ListError } from '../errors.js';
import { Backoff } from './backoff.js';

const MOST_AT_ONCE = 4;
const MOST_BYTES_KEPT = 64 * 1024 * 1024;
const newBackoff = () => new Backoff(500, 60_000);

/**
 * @typedef {() => Promise<Uint8Array>[]} Start
 * @typedef {{ files: Promise<Promise<Uint8Array>[]>, startedAt: number, size: number }} Batch
 */

export class Downloads {
  /** @type {Map<string, Batch>} */
  #batches = new Map();
  #bytesKept = 0;
  #host = newBackoff();
  /** So that one damaged file does not hold the others back. @type {Map<string, Backoff>} */
  #byName = new Map();
  #running = 0;
  /** @type {(() => void)[]} */
  #waiting = [];

  /**
   * One file of a batch. A batch is always asked for whole, so that no request shows which of its
   * files is wanted.
   * @param {string} name
   * @param {number} wanted
   * @param {Start} start
   * @param {boolean} retry whether to try in spite of recent failures
   */
  async get(name, wanted, start, retry) {
    const batch = this.#batches.get(name) ?? this.#begin(name, start, retry);
    try {
      return await (await batch.files)[wanted];
    } catch (error) {
      this.#forget(name, batch);
      const isHostDown = error instanceof ListError && error.code === 'network' && !error.missing;
      if (!isHostDown && !this.#byName.has(name)) this.#byName.set(name, newBackoff());
      (isHostDown ? this.#host : this.#byName.get(name))?.fail(error, batch.startedAt);
      throw error;
    }
  }

  /**
   * @param {string} name
   * @param {Start} start
   * @param {boolean} retry
   */
  #begin(name, start, retry) {
    const batch = /** @type {Batch} */ ({ startedAt: -Infinity, size: 0 });
    batch.files = this.#turn().then(() => {
      // A single failure is tried again at once.
      const holding = [this.#host, this.#byName.get(name)].find(
        (backoff) => backoff && backoff.failures > 1 && backoff.wait,
      );
      if (holding && !retry) {
        this.#endTurn();
        throw holding.lastError;
      }
      batch.startedAt = performance.now();
      const files = start();
      Promise.allSettled(files).then((results) => this.#settle(name, batch, results));
      return files;
    });
    this.#batches.set(name, batch);
    return batch;
  }

  /**
   * @param {string} name
   * @param {Batch} batch
   * @param {PromiseSettledResult<Uint8Array>[]} results
   */
  #settle(name, batch, results) {
    const arrived = results.filter((result) => result.status === 'fulfilled');
    if (arrived.length) this.#host.succeed();
    if (this.#batches.get(name) === batch) {
      batch.size = arrived.reduce((size, { value }) => size + value.length, 0);
      this.#bytesKept += batch.size;
    }
    for (const [oldest, kept] of this.#batches) {
      if (this.#bytesKept <= MOST_BYTES_KEPT) break;
      this.#forget(oldest, kept);
    }
    this.#endTurn();
  }

  /**
   * @param {string} name
   * @param {Batch} batch
   */
  #forget(name, batch) {
    if (this.#batches.get(name) !== batch) return;
    this.#batches.delete(name);
    this.#bytesKept -= batch.size;
  }

  /** @returns {Promise<void>} */
  async #turn() {
    if (this.#running++ >= MOST_AT_ONCE)
      return new Promise((resolve) => this.#waiting.push(resolve));
  }

  #endTurn() {
    this.#running--;
    this.#waiting.shift()?.();
  }
}
