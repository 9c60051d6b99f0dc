/**
 * Works through the items, a few at a time: a promise for each at once would flood the host and
 * keep the collector busy. After a failure it starts no more, and rejects once the rest have ended.
 * @template T
 * @param {T[]} items
 * @param {number} mostAtOnce
 * @param {(item: T) => Promise<unknown>} work
 */
export function inParallel<T>(items: T[], mostAtOnce: number, work: (item: T) => Promise<unknown>): Promise<void>;
