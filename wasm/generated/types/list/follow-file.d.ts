/**
 * @param {import('./source.js').Source} source
 * @param {'sieve' | 'txt'} extension
 * @param {import('./manifest.js').TrackedFile} wanted
 * @param {import('./cache.js').VersionedFile} [held] its bytes are read after a wait, so a view of a core's
 *   memory must be a getter
 * @returns {Promise<Uint8Array>} verified
 */
export function followFile(source: import("./source.js").Source, extension: "sieve" | "txt", wanted: import("./manifest.js").TrackedFile, held?: import("./cache.js").VersionedFile): Promise<Uint8Array>;
