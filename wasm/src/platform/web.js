// What the package needs from a browser or worker.
import { notALinkError } from '../list/link.js';

export const CAN_SEND_VALIDATORS = false;
export const TAKES_CACHE_MODES = true;
export const TIMERS_OUTLIVE_REQUESTS = true;

/**
 * For work that must end even if nobody awaits it. Here it does anyway.
 * @param {Promise<unknown>} _work
 */
export function keepRunning(_work) {}

/** @param {string} text */
export function fromBase64(text) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/**
 * @param {string} label
 * @returns {string} its Punycode form; empty when it has none
 */
export function labelToAscii(label) {
  try {
    // The extra label keeps a number from being read as an address.
    return new URL(`http://${label}.a`).hostname.slice(0, -2);
  } catch {
    return '';
  }
}

/** @param {Uint8Array} bytes */
const asBufferSource = (bytes) => /** @type {BufferSource} */ (bytes);

/** @param {Uint8Array | string} data */
export async function sha256(data) {
  const bytes = typeof data === 'string' ? new TextEncoder().encode(data) : data;
  return new Uint8Array(await crypto.subtle.digest('SHA-256', asBufferSource(bytes)));
}

/**
 * @param {Uint8Array} key
 * @param {Uint8Array} signature
 * @param {Uint8Array} message
 */
export async function verifyEd25519(key, signature, message) {
  const { subtle } = crypto;
  const imported = await subtle.importKey('raw', asBufferSource(key), 'Ed25519', false, ['verify']);
  return subtle.verify('Ed25519', imported, asBufferSource(signature), asBufferSource(message));
}

/** @returns {never} */
export function openFolder() {
  throw notALinkError();
}

/** @returns {never} */
export function folderCache() {
  throw new TypeError('cacheDir needs Node.js; here, give a cache');
}
