// Confirmation's downloads: shared while they run, limited in number, and held back after failures.
import { keepRunning } from '#platform';
import { ListError } from '../errors.js';
import { Backoff } from '../list/backoff.js';

const MOST_AT_ONCE = 4;
const newBackoff = () => new Backoff(500, 60_000);

/**
 * A single failure is tried again at once.
 * @param {Backoff | undefined} backoff
 */
const isHolding = (backoff) => backoff && backoff.failures > 1 && backoff.wait > 0;

/** @param {unknown} error */
const isHostDown = (error) =>
  error instanceof ListError && error.code === 'network' && !error.missing;

/** @typedef {{ files: Promise<Promise<any>[]>, retry: boolean }} Batch */

export class Downloads {
  /** @type {Map<string, Batch>} */
  #batches = new Map();
  #host = newBackoff();
  /** So that one damaged file does not hold the others back. @type {Map<string, Backoff>} */
  #byName = new Map();
  #running = 0;
  /** @type {(() => void)[]} */
  #waiting = [];

  /**
   * Starts a batch of files, or joins the one of that name. Rejects while failures hold it back.
   * @template T
   * @param {string} name
   * @param {() => Promise<T>[]} start
   * @param {boolean} retry whether to try in spite of recent failures
   * @returns {Promise<Promise<T>[]>}
   */
  get(name, start, retry) {
    let batch = this.#batches.get(name);
    if (!batch) {
      batch = /** @type {Batch} */ ({ retry });
      batch.files = this.#run(name, batch, start);
      this.#batches.set(name, batch);
    }
    batch.retry ||= retry;
    return batch.files;
  }

  /**
   * @param {string} name
   * @param {Batch} batch
   * @param {() => Promise<unknown>[]} start
   */
  async #run(name, batch, start) {
    const forget = () => this.#batches.get(name) === batch && this.#batches.delete(name);
    await this.#turn();
    const holding = [this.#host, this.#byName.get(name)].find(isHolding);
    if (holding && !batch.retry) {
      forget();
      this.#endTurn();
      throw holding.lastError;
    }
    const startedAt = performance.now();
    const files = start();
    // Nobody may join a batch in which a file has failed, even while the others are on their way.
    Promise.all(files).then(forget, forget);
    keepRunning(Promise.allSettled(files).then((results) => this.#end(name, results, startedAt)));
    return files;
  }

  /**
   * @param {string} name
   * @param {PromiseSettledResult<unknown>[]} results
   * @param {number} startedAt
   */
  #end(name, results, startedAt) {
    const errors = results.flatMap((result) => (result.status === 'rejected' ? result.reason : []));
    if (errors.length < results.length) this.#host.succeed();
    if (!errors.length) {
      this.#byName.delete(name);
    } else if (errors.length === results.length && errors.every(isHostDown)) {
      this.#host.fail(errors[0], startedAt);
    } else {
      const backoff = this.#byName.get(name) ?? newBackoff();
      this.#byName.set(name, backoff);
      backoff.fail(errors[0], startedAt);
    }
    this.#endTurn();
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
