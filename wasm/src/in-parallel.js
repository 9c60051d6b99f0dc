/**
 * Works through the items, a few at a time: a promise for each at once would flood the host and
 * keep the collector busy. After a failure it starts no more, and rejects once the rest have ended.
 * @template T
 * @param {T[]} items
 * @param {number} mostAtOnce
 * @param {(item: T) => Promise<unknown>} work
 */
export async function inParallel(items, mostAtOnce, work) {
  /** @type {unknown[]} */
  const errors = [];
  let next = 0;
  async function worker() {
    try {
      while (next < items.length && !errors.length) await work(items[next++]);
    } catch (error) {
      errors.push(error);
    }
  }
  await Promise.all(Array.from({ length: Math.min(items.length, mostAtOnce) }, worker));
  if (errors.length) throw errors[0];
}
