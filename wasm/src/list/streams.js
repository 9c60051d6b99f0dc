/**
 * Stops as soon as it has more than `limit` bytes.
 * @param {ReadableStream<Uint8Array> | null} stream
 * @param {number} limit
 */
export async function readAll(stream, limit) {
  const reader = stream?.getReader();
  const chunks = [];
  let length = 0;
  while (reader && length <= limit) {
    const { done, value } = await reader.read();
    if (done) break;
    length += value.length;
    chunks.push(value);
  }
  const bytes = new Uint8Array(length);
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}
