// What a client stores between runs. A record is its payload, a JSON note and the note's length,
// in that order, so that a filter lies at the start of the memory that it is read into.

import { causeOf, ListError } from '../errors.js';
import { Sieve } from '../match/sieve.js';
import { hasHash, verifyManifest } from './manifest.js';

// Of the records themselves. The lists that they hold may be of any format.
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
 * @typedef {import('./manifest.js').Manifest} Manifest
 * @typedef {{ manifest: Manifest, signed: Uint8Array, sieve: Sieve }} Stored
 * @typedef {{ checkedAt: number, validators: Record<string, string> }} Poll
 * @typedef {{ version: number, bytes: Uint8Array }} VersionedFile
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
 * Undefined for a record that is damaged: it will be downloaded again.
 * @param {Uint8Array} bytes
 */
function unpack(bytes) {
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

/** @param {Manifest} manifest */
const stampOf = ({ version, builtAt }) => `${version} ${builtAt}`;

/** A list works without its cache, so a failure here is reported and never thrown. */
export class Records {
  #cache;
  #report;
  /** What has failed since the last `reportAnew`. @type {Set<string>} */
  #reported = new Set();

  /**
   * @param {Cache | undefined} cache without one, nothing is kept
   * @param {(error: ListError) => void} report
   */
  constructor(cache, report) {
    this.#cache = cache;
    this.#report = report;
  }

  /** A full disk fails for each of thousands of buckets, so it is reported once until this call. */
  reportAnew() {
    this.#reported.clear();
  }

  /**
   * @param {string} name
   * @param {(length: number) => Uint8Array} [reserve]
   */
  async load(name, reserve) {
    try {
      const bytes = await this.#cache?.get(name, reserve);
      return bytes && unpack(bytes);
    } catch (cause) {
      this.#fail('read', cause);
      return undefined;
    }
  }

  /**
   * @param {string} name
   * @param {Uint8Array} payload
   * @param {object} [note]
   * @returns {Promise<boolean>} false when it failed
   */
  async save(name, payload, note = {}) {
    try {
      await this.#cache?.set(name, pack(payload, note));
      return true;
    } catch (cause) {
      this.#fail('write', cause);
      return false;
    }
  }

  /**
   * @param {string} name
   * @param {{ sha256: string }} ref
   * @returns {Promise<Uint8Array | undefined>} only if it is that very file
   */
  async loadSigned(name, { sha256 }) {
    const record = await this.load(name);
    return record && (await hasHash(record.payload, sha256)) ? record.payload : undefined;
  }

  /**
   * @param {string} name
   * @returns {Promise<VersionedFile | undefined>} not yet verified
   */
  async loadVersioned(name) {
    const record = await this.load(name);
    return record && { version: record.note.version, bytes: record.payload };
  }

  /**
   * Holds the record to the key as it would a download.
   * @param {string} key
   * @returns {Promise<Stored | undefined>}
   */
  async loadList(key) {
    if (!this.#cache) return undefined;
    const sieve = new Sieve();
    const record = await this.load('list', (length) => sieve.reserve(length));
    if (!record) return undefined;
    const { payload, note } = record;
    if (payload.buffer !== sieve.bytes.buffer) sieve.reserve(payload.length).set(payload);
    const signed = new TextEncoder().encode(note.manifest);
    const manifest = await verifyManifest(signed, key).catch(() => undefined);
    if (!manifest || !(await hasHash(payload, manifest.filter.sha256))) return undefined;
    sieve.open(payload.length, true);
    return { manifest, signed, sieve };
  }

  /** @param {Stored} stored */
  saveList({ signed, sieve }) {
    return this.save('list', sieve.bytes, { manifest: new TextDecoder().decode(signed) });
  }

  /**
   * @param {Manifest} manifest
   * @returns {Promise<Poll | undefined>} the last poll, if it ended with this manifest
   */
  async loadPoll(manifest) {
    const note = (await this.load('poll'))?.note;
    return note?.after === stampOf(manifest) ? note.poll : undefined;
  }

  /**
   * @param {Manifest} manifest
   * @param {Poll} poll
   */
  savePoll(manifest, poll) {
    return this.save('poll', EMPTY, { after: stampOf(manifest), poll });
  }

  /**
   * @param {'read' | 'write'} action
   * @param {unknown} cause
   */
  #fail(action, cause) {
    if (this.#reported.has(action)) return;
    this.#reported.add(action);
    this.#report(
      new ListError('cache', `cannot ${action} the cache: ${causeOf(cause)}`, { cause }),
    );
  }
}
