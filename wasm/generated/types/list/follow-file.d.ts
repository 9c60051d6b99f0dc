/**
 * @param {import('./source.js').Source} source
 * @param {'sieve' | 'txt'} extension
 * @param {import('./manifest.js').TrackedFile} wanted
 * @param {{ version: number, bytes: () => Uint8Array }} [held]
 * @returns {Promise<Uint8Array>} verified
 */
export function catchUp(source: import("./source.js").Source, extension: "sieve" | "txt", wanted: import("./manifest.js").TrackedFile, held?: {
    version: number;
    bytes: () => Uint8Array;
}): Promise<Uint8Array>;
