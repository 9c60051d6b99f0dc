/**
 * @template T
 * @param {number} milliseconds
 * @param {Promise<T>} work goes on when the time is up
 * @returns {Promise<T | undefined>} undefined if it took longer
 */
export function within(milliseconds, work) {
  return Promise.race([work, pause(milliseconds)]);
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
