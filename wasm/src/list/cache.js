// What a client stores between runs. A record is its payload, a JSON note and the note's length,
// in that order, so that a filter lies at the start of the memory that it is read into.

import { Sieve } from '../match/sieve.js';
import { hasHash, verifyManifest } from './manifest.js';

const FORMAT = 1;
const EMPTY = new Uint8Array();

/**
 * Storage for one list. `set` must replace a record whole or not at all.
 * @typedef {object} Cache
 * @property {(name: string, reserve?: (length: number) => Uint8Array) => Promise<Uint8Array | undefined>} get
 *   may read into the bytes that `reserve` gives, and return those, to save a copy
 * @property {(name: string, bytes: Uint8Array) => Promise<unknown>} set
 */

/**
 * @typedef {{ manifest: import('./manifest.js').Manifest, signed: Uint8Array, sieve: Sieve }} Stored
 * @typedef {{ checkedAt: number, validators: Record<string, string> }} Poll
 */

/**
 * @param {Uint8Array} payload
 * @param {object} note
 */
function pack(payload, note) {
  const text = new TextEncoder().encode(JSON.stringify({ format: FORMAT, ...note }));
  const bytes = new Uint8Array(payload.length + text.length + 4);
  bytes.set(payload);
  bytes.set(text, payload.length);
  new DataView(bytes.buffer).setUint32(bytes.length - 4, text.length, true);
  return bytes;
}

/**
 * Undefined for a record that is absent or damaged: it will be downloaded again.
 * @param {Uint8Array | undefined} bytes
 */
function unpack(bytes = EMPTY) {
  try {
    const end = bytes.length - 4;
    const start =
      end - new DataView(bytes.buffer, bytes.byteOffset, bytes.length).getUint32(end, true);
    const note = JSON.parse(new TextDecoder().decode(bytes.subarray(start, end)));
    return note.format === FORMAT ? { payload: bytes.subarray(0, start), note } : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Holds the record to the key as it would a download.
 * @param {Cache} cache
 * @param {string} key
 * @returns {Promise<Stored | undefined>}
 */
export async function loadList(cache, key) {
  const sieve = new Sieve();
  const record = unpack(await cache.get('list', (length) => sieve.reserve(length)));
  if (!record) return undefined;
  const { payload, note } = record;
  if (payload.buffer !== sieve.bytes.buffer) sieve.reserve(payload.length).set(payload);
  const signed = new TextEncoder().encode(note.manifest);
  const manifest = await verifyManifest(signed, key).catch(() => undefined);
  if (!manifest || !(await hasHash(payload, manifest.filter.sha256))) return undefined;
  sieve.open(payload.length, true);
  return { manifest, signed, sieve };
}

/**
 * @param {Cache} cache
 * @param {Stored} stored
 */
export function saveList(cache, { signed, sieve }) {
  return cache.set('list', pack(sieve.bytes, { manifest: new TextDecoder().decode(signed) }));
}

/**
 * @param {Cache} cache
 * @param {import('./manifest.js').Manifest} manifest
 * @returns {Promise<Poll | undefined>} the last poll, if it ended with this manifest
 */
export async function loadPoll(cache, { version, builtAt }) {
  const note = unpack(await cache.get('poll'))?.note;
  return note?.after === `${version} ${builtAt}` ? note.poll : undefined;
}

/**
 * @param {Cache} cache
 * @param {import('./manifest.js').Manifest} manifest
 * @param {Poll} poll
 */
export function savePoll(cache, { version, builtAt }, poll) {
  return cache.set('poll', pack(EMPTY, { after: `${version} ${builtAt}`, poll }));
}

/**
 * @param {Cache} cache
 * @returns {Promise<{ version: number, bytes: Uint8Array } | undefined>} not yet verified
 */
export async function loadHosts(cache) {
  const record = unpack(await cache.get('hosts'));
  return record && { version: record.note.version, bytes: record.payload };
}

/**
 * @param {Cache} cache
 * @param {{ version: number, bytes: Uint8Array }} hosts
 */
export function saveHosts(cache, { version, bytes }) {
  return cache.set('hosts', pack(bytes, { version }));
}
