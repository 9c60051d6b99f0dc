/** A list works without its cache, so a failure here is reported and never thrown. */
export class Records {
    /**
     * @param {Cache | undefined} cache without one, nothing is kept
     * @param {(error: ListError) => void} report
     */
    constructor(cache: Cache | undefined, report: (error: ListError) => void);
    /** A full disk fails for each of thousands of buckets, so it is reported once until this call. */
    reportAnew(): void;
    /**
     * @param {string} name
     * @param {(length: number) => Uint8Array} [reserve]
     */
    load(name: string, reserve?: (length: number) => Uint8Array): Promise<{
        payload: Uint8Array<ArrayBufferLike>;
        note: any;
    } | undefined>;
    /**
     * @param {string} name
     * @param {Uint8Array} payload
     * @param {object} [note]
     * @returns {Promise<boolean>} false when it failed
     */
    save(name: string, payload: Uint8Array, note?: object): Promise<boolean>;
    /**
     * @param {string} name
     * @param {{ sha256: string }} ref
     * @returns {Promise<Uint8Array | undefined>} only if it is that very file
     */
    loadSigned(name: string, { sha256 }: {
        sha256: string;
    }): Promise<Uint8Array | undefined>;
    /**
     * @param {string} name
     * @returns {Promise<VersionedFile | undefined>} not yet verified
     */
    loadVersioned(name: string): Promise<VersionedFile | undefined>;
    /**
     * Holds the record to the key as it would a download.
     * @param {string} key
     * @returns {Promise<Stored | undefined>}
     */
    loadList(key: string): Promise<Stored | undefined>;
    /** @param {Stored} stored */
    saveList({ signed, sieve }: Stored): Promise<boolean>;
    /**
     * @param {Manifest} manifest
     * @returns {Promise<Poll | undefined>} the last poll, if it ended with this manifest
     */
    loadPoll(manifest: Manifest): Promise<Poll | undefined>;
    /**
     * @param {Manifest} manifest
     * @param {Poll} poll
     */
    savePoll(manifest: Manifest, poll: Poll): Promise<boolean>;
    #private;
}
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
export type Manifest = import("./manifest.js").Manifest;
export type Stored = {
    manifest: Manifest;
    signed: Uint8Array;
    sieve: Sieve;
};
export type Poll = {
    checkedAt: number;
    validators: Record<string, string>;
};
export type VersionedFile = {
    version: number;
    bytes: Uint8Array;
};
import { ListError } from '../errors.js';
import { Sieve } from '../match/sieve.js';
