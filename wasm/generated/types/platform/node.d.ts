/** @param {string} text */
export function fromBase64(text: string): Buffer<ArrayBuffer>;
/**
 * Unlike WebCrypto, this neither copies the bytes nor waits for a thread.
 * @param {Uint8Array | string} data
 * @returns {Promise<Uint8Array>}
 */
export function sha256(data: Uint8Array | string): Promise<Uint8Array>;
/**
 * @param {Uint8Array} key
 * @param {Uint8Array} signature
 * @param {Uint8Array} message
 */
export function verifyEd25519(key: Uint8Array, signature: Uint8Array, message: Uint8Array): Promise<boolean>;
/**
 * @param {string} place a LIST folder or its public/ folder, as a path or a file: URL
 * @returns {import('../list/source.js').Getter}
 */
export function openFolder(place: string): import("../list/source.js").Getter;
/**
 * @param {string | URL} place
 * @param {string} identity tells apart the lists that share the folder
 * @returns {import('../list/cache.js').Cache}
 */
export function folderCache(place: string | URL, identity: string): import("../list/cache.js").Cache;
export const CAN_SEND_VALIDATORS: true;
export { keepRunning, labelToAscii, TAKES_CACHE_MODES, TIMERS_OUTLIVE_REQUESTS } from "./web.js";
