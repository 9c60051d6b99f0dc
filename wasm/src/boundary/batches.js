// Copying a short string into the core costs more than checking it, so many go in joined.

// As in wasm/exports/batch.h.
const BATCH_TEXTS = 64;
const ANSWERS_OFFSET = 2 * BATCH_TEXTS;
// Beyond this, joining costs more than it saves.
const MOST_JOINED = 400 * BATCH_TEXTS;

/**
 * @param {readonly unknown[]} items
 * @param {number} start
 * @param {number} end
 * @param {Uint8Array} bytes
 * @param {number} at where in `bytes` the lengths go
 */
function join(items, start, end, bytes, at) {
  let joined = '';
  for (let i = start; i < end; i++) {
    const item = items[i];
    if (typeof item !== 'string' || joined.length + item.length > MOST_JOINED) return undefined;
    bytes[at++] = item.length;
    bytes[at++] = item.length >> 8;
    joined += item;
  }
  return joined;
}

/**
 * @template T
 * @param {import('./core.js').Core} core
 * @param {readonly T[]} items
 * @param {(joined: number, length: number, count: number) => number} many
 *   an export that tells whether it has answered
 * @param {(item: T) => number} one for the items that cannot be joined
 */
export function answerInBatches(core, items, many, one) {
  const answers = new Uint8Array(items.length);
  const batch = core.exports.batch();
  const given = batch + ANSWERS_OFFSET;
  for (let start = 0; start < items.length; start += BATCH_TEXTS) {
    const end = Math.min(start + BATCH_TEXTS, items.length);
    const joined = join(items, start, end, core.bytes, batch);
    const length = joined ? core.write(joined) : 0;
    if (length && many(core.input, length, end - start)) {
      answers.set(core.bytes.subarray(given, given + end - start), start);
    } else {
      for (let i = start; i < end; i++) answers[i] = one(items[i]);
    }
  }
  return answers;
}
