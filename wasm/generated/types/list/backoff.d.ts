/** Waits that double with each failure, with jitter, so that clients do not return in step. */
export class Backoff {
    /**
     * @param {number} first milliseconds
     * @param {number} longest
     */
    constructor(first: number, longest: number);
    failures: number;
    /** @type {unknown} */
    lastError: unknown;
    /** Milliseconds until the next try. */
    get wait(): number;
    /**
     * @param {unknown} error
     * @param {number} startedAt by `performance.now()`; requests that ran together count once
     */
    fail(error: unknown, startedAt: number): void;
    succeed(): void;
    #private;
}
