// manifest.json, and the files that it signs for. See docs/formats.md.
import { fromBase64, sha256, verifyEd25519 } from '#platform';
import { ListError } from '../errors.js';

export const MAX_MANIFEST_BYTES = 1024 * 1024;
const SIGNATURE_LINE = /^\{"signature":"([\w-]{85}[AQgw])",\n/;

/**
 * @typedef {{ sha256: string, size: number }} FileRef
 * @typedef {FileRef & { deltas: (FileRef & { from: number })[] }} TrackedFile
 * @typedef {object} Manifest
 * @property {number} format
 * @property {string} id
 * @property {string} name
 * @property {string} contact
 * @property {number} version
 * @property {string} builtAt
 * @property {string} staleAt
 * @property {number} entries
 * @property {Record<string, string>} credits
 * @property {FileRef} index
 * @property {TrackedFile} filter
 * @property {TrackedFile} hosts
 */

/** @param {string} text */
const fromBase64Url = (text) => fromBase64(text.replaceAll('-', '+').replaceAll('_', '/'));

/** @param {Uint8Array} bytes */
export function toHex(bytes) {
  return bytes.reduce((hex, byte) => hex + byte.toString(16).padStart(2, '0'), '');
}

/** @param {FileRef} ref */
function isFileRef(ref) {
  return /^[0-9a-f]{64}$/.test(ref?.sha256) && ref.size >>> 1 === Math.floor(ref.size / 2);
}

/** @param {TrackedFile} file */
function isTracked(file) {
  return isFileRef(file) && Array.isArray(file.deltas) && file.deltas.every(isFileRef);
}

/** @param {string} text */
function parseSigned(text) {
  /** @type {Manifest} */
  let manifest;
  try {
    manifest = JSON.parse(text);
  } catch (cause) {
    throw new ListError('format', 'the manifest is not JSON', { cause });
  }
  if (manifest.format !== 1) {
    throw new ListError('format', "the list's format is unknown to this release of urlsieve");
  }
  const isWhole =
    [manifest.id, manifest.name, manifest.contact].every((text) => typeof text === 'string') &&
    [manifest.version, manifest.entries].every(Number.isSafeInteger) &&
    [manifest.builtAt, manifest.staleAt].every((time) => Date.parse(time) >= 0) &&
    isFileRef(manifest.index) &&
    [manifest.filter, manifest.hosts].every(isTracked);
  if (!isWhole) throw new ListError('format', 'the manifest has a missing or malformed field');
  return manifest;
}

/**
 * @param {Uint8Array} bytes
 * @param {string} key
 */
export async function verifyManifest(bytes, key) {
  const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
  const line = SIGNATURE_LINE.exec(text);
  if (!line) throw new ListError('signature', 'manifest.json is not a signed urlsieve manifest');
  const signed = bytes.subarray(line[0].length);
  if (!(await verifyEd25519(fromBase64Url(key), fromBase64Url(line[1]), signed))) {
    throw new ListError(
      'signature',
      "the manifest's signature is wrong: it is damaged, or the key is another list's",
    );
  }
  return parseSigned(text);
}

/**
 * @param {Uint8Array} bytes
 * @param {string} hash SHA-256 in hex, whole or its first half
 */
export async function hasHash(bytes, hash) {
  return toHex(await sha256(bytes)).startsWith(hash);
}
