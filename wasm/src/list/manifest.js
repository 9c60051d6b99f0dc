// manifest.json, and the files that it signs for. See docs/formats.md.
import { fromBase64, sha256, verifyEd25519 } from '#platform';
import { ListError } from '../errors.js';

export const MAX_MANIFEST_BYTES = 1024 * 1024;
const MAX_DEPTH = 64;
const MAX_DELTAS = 10;
const MAX_FEEDS = 254;
const SIGNATURE_LINE = /^\{"signature":"([\w-]{85}[AQgw])",\n/;

/**
 * @typedef {{ sha256: string, size: number }} FileRef
 * @typedef {FileRef & { since: number, deltas: (FileRef & { from: number })[] }} TrackedFile
 * @typedef {object} Manifest
 * @property {number} format
 * @property {string} id
 * @property {string} name
 * @property {string} contact
 * @property {number} version
 * @property {string} builtAt
 * @property {string} staleAt
 * @property {number} entries
 * @property {number} falseHitRate
 * @property {Record<string, string>} credits
 * @property {FileRef} index
 * @property {TrackedFile} filter
 * @property {TrackedFile} hosts
 * @property {number} [measuredFalseHitRate] from format 2 on, like the next two
 * @property {Record<string, { changedAt: string | null }>} [feeds]
 * @property {{ base: FileRef, changes: TrackedFile }} [newest]
 */

/** @param {string} text */
const fromBase64Url = (text) => fromBase64(text.replaceAll('-', '+').replaceAll('_', '/'));

/** @param {Uint8Array} bytes */
export function toHex(bytes) {
  return bytes.reduce((hex, byte) => hex + byte.toString(16).padStart(2, '0'), '');
}

// These accept just what src/list/manifest.c does; tests/publish/manifest.test.js holds both to that.
/** @typedef {(value: any) => boolean} Check */

/** @type {Check} */
const isText = (value) => typeof value === 'string';
/** @type {Check} */
const isCount = (value) => Number.isSafeInteger(value) && value >= 0;
/** @type {Check} */
const isRate = (value) => typeof value === 'number' && value >= 0 && value <= 1;
/** @type {Check} */
const isObject = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);
/** @type {Check} */
const isTime = (value) =>
  isText(value) &&
  /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/.test(value) &&
  Date.parse(value) >= 0 &&
  // `Date` takes February 30 for a day in March.
  new Date(value).getUTCDate() === Number(value.slice(8, 10));
/** @type {Check} */
const isFileRef = (ref) =>
  isText(ref?.sha256) &&
  /^[0-9a-f]{64}$/.test(ref.sha256) &&
  isCount(ref.size) &&
  ref.size < 2 ** 32;
/** @type {Check} */
const isDelta = (delta) => isFileRef(delta) && isCount(delta.from);
/** @type {Check} */
const isTracked = (file) =>
  isFileRef(file) &&
  isCount(file.since) &&
  Array.isArray(file.deltas) &&
  file.deltas.length <= MAX_DELTAS &&
  file.deltas.every(isDelta);
/** @type {Check} */
const isFeed = (feed) => feed?.changedAt === null || isTime(feed?.changedAt);

/** @type {Check} */
const hasFormat1Fields = (manifest) =>
  [manifest.id, manifest.name, manifest.contact].every(isText) &&
  [manifest.format, manifest.version, manifest.entries].every(isCount) &&
  [manifest.builtAt, manifest.staleAt].every(isTime) &&
  isRate(manifest.falseHitRate) &&
  isObject(manifest.credits) &&
  Object.values(manifest.credits).every(isText) &&
  isFileRef(manifest.index) &&
  [manifest.filter, manifest.hosts].every(isTracked);

/** @type {Check} */
const hasFormat2Fields = ({ measuredFalseHitRate, feeds, newest }) =>
  isRate(measuredFalseHitRate) &&
  isObject(feeds) &&
  Object.keys(feeds).length <= MAX_FEEDS &&
  Object.values(feeds).every(isFeed) &&
  isFileRef(newest?.base) &&
  isTracked(newest.changes);

/**
 * @param {unknown} value
 * @param {number} levels
 * @returns {boolean}
 */
function isNestedWithin(value, levels) {
  if (typeof value !== 'object' || value === null) return true;
  return levels > 0 && Object.values(value).every((inner) => isNestedWithin(inner, levels - 1));
}

/** @param {Uint8Array} bytes */
function parseSigned(bytes) {
  /** @type {Manifest} */
  let manifest;
  try {
    manifest = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch (cause) {
    throw new ListError('format', 'the manifest is not JSON', { cause });
  }
  if (isCount(manifest.format) && ![1, 2].includes(manifest.format)) {
    throw new ListError('format', "the list's format is unknown to this release of urlsieve", {
      reason: 'newerFormat',
    });
  }
  const isWhole =
    isNestedWithin(manifest, MAX_DEPTH) &&
    hasFormat1Fields(manifest) &&
    (manifest.format === 1 || hasFormat2Fields(manifest));
  if (!isWhole) throw new ListError('format', 'the manifest has a missing or malformed field');
  if (manifest.format > 1) return manifest;
  // In format 1 these names mean nothing, and were not checked.
  return { ...manifest, measuredFalseHitRate: undefined, feeds: undefined, newest: undefined };
}

/**
 * @param {Uint8Array} bytes
 * @param {string} key
 * @returns {Promise<Manifest>}
 */
export async function verifyManifest(bytes, key) {
  const line = SIGNATURE_LINE.exec(new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes));
  if (!line) {
    throw new ListError('signature', 'manifest.json is not a signed urlsieve manifest', {
      reason: 'notAManifest',
    });
  }
  const signed = bytes.subarray(line[0].length);
  if (!(await verifyEd25519(fromBase64Url(key), fromBase64Url(line[1]), signed))) {
    throw new ListError(
      'signature',
      "the manifest's signature is wrong: it is damaged, or the key is another list's",
      { reason: 'wrongKey' },
    );
  }
  return parseSigned(bytes);
}

/**
 * @param {Uint8Array} bytes
 * @param {string} hash SHA-256 in hex, whole or its first half
 */
export async function hasHash(bytes, hash) {
  return toHex(await sha256(bytes)).startsWith(hash);
}
