/**
 * Stops as soon as it has more than `limit` bytes.
 * @param {ReadableStream<Uint8Array> | null} stream
 * @param {number} limit
 */
export function readAll(stream: ReadableStream<Uint8Array> | null, limit: number): Promise<Uint8Array<ArrayBuffer>>;
