/** Waits that double with each failure, with jitter, so that clients do not return in step. */
export class Backoff {
  #first;
  #longest;
  failures = 0;
  /** @type {unknown} */
  lastError;
  #failedAt = -Infinity;
  #until = -Infinity;

  /**
   * @param {number} first milliseconds
   * @param {number} longest
   */
  constructor(first, longest) {
    this.#first = first;
    this.#longest = longest;
  }

  /** Milliseconds until the next try. */
  get wait() {
    return Math.max(0, this.#until - performance.now());
  }

  /**
   * @param {unknown} error
   * @param {number} startedAt by `performance.now()`; requests that ran together count once
   */
  fail(error, startedAt) {
    this.lastError = error;
    if (startedAt < this.#failedAt) return;
    const longest = Math.min(this.#first * 2 ** this.failures++, this.#longest);
    this.#failedAt = performance.now();
    this.#until = this.#failedAt + longest * (0.5 + Math.random() / 2);
  }

  succeed() {
    this.failures = 0;
    this.#until = -Infinity;
  }
}
