/**
 * For work that must end even if nobody awaits it. Here it does anyway.
 * @param {Promise<unknown>} _work
 */
export function keepRunning(_work: Promise<unknown>): void;
/** @param {string} text */
export function fromBase64(text: string): Uint8Array<ArrayBuffer>;
/**
 * @param {string} label
 * @returns {string} its Punycode form; empty when it has none
 */
export function labelToAscii(label: string): string;
/** @param {Uint8Array | string} data */
export function sha256(data: Uint8Array | string): Promise<Uint8Array<ArrayBuffer>>;
/**
 * @param {Uint8Array} key
 * @param {Uint8Array} signature
 * @param {Uint8Array} message
 */
export function verifyEd25519(key: Uint8Array, signature: Uint8Array, message: Uint8Array): Promise<boolean>;
/** @returns {never} */
export function openFolder(): never;
/** @returns {never} */
export function folderCache(): never;
export const CAN_SEND_VALIDATORS: false;
export const TAKES_CACHE_MODES: true;
export const TIMERS_OUTLIVE_REQUESTS: true;
