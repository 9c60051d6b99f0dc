/**
 * Holds the record to the key as it would a download.
 * @param {Cache} cache
 * @param {string} key
 * @returns {Promise<Stored | undefined>}
 */
export function loadList(cache: Cache, key: string): Promise<Stored | undefined>;
/**
 * @param {Cache} cache
 * @param {Stored} stored
 */
export function saveList(cache: Cache, { signed, sieve }: Stored): Promise<unknown>;
/**
 * @param {Cache} cache
 * @param {import('./manifest.js').Manifest} manifest
 * @returns {Promise<Poll | undefined>} the last poll, if it ended with this manifest
 */
export function loadPoll(cache: Cache, { version, builtAt }: import("./manifest.js").Manifest): Promise<Poll | undefined>;
/**
 * @param {Cache} cache
 * @param {import('./manifest.js').Manifest} manifest
 * @param {Poll} poll
 */
export function savePoll(cache: Cache, { version, builtAt }: import("./manifest.js").Manifest, poll: Poll): Promise<unknown>;
/**
 * @param {Cache} cache
 * @returns {Promise<{ version: number, bytes: Uint8Array } | undefined>} not yet verified
 */
export function loadHosts(cache: Cache): Promise<{
    version: number;
    bytes: Uint8Array;
} | undefined>;
/**
 * @param {Cache} cache
 * @param {{ version: number, bytes: Uint8Array }} hosts
 */
export function saveHosts(cache: Cache, { version, bytes }: {
    version: number;
    bytes: Uint8Array;
}): Promise<unknown>;
/**
 * Storage for one list. `set` must replace a record whole or not at all.
 */
export type Cache = {
    /**
     *   may read into the bytes that `reserve` gives, and return those, to save a copy
     */
    get: (name: string, reserve?: (length: number) => Uint8Array) => Promise<Uint8Array | undefined>;
    set: (name: string, bytes: Uint8Array) => Promise<unknown>;
};
export type Stored = {
    manifest: import("./manifest.js").Manifest;
    signed: Uint8Array;
    sieve: Sieve;
};
export type Poll = {
    checkedAt: number;
    validators: Record<string, string>;
};
import { Sieve } from '../match/sieve.js';
