/**
 * @template T
 * @param {import('./core.js').Core} core
 * @param {readonly T[]} items
 * @param {(joined: number, length: number, count: number) => number} many
 *   an export that tells whether it has answered
 * @param {(item: T) => number} one for the items that cannot be joined
 */
export function answerInBatches<T>(core: import("./core.js").Core, items: readonly T[], many: (joined: number, length: number, count: number) => number, one: (item: T) => number): Uint8Array<ArrayBuffer>;
