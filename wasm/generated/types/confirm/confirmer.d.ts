/**
 * @typedef {import('./buckets.js').Bucket} Bucket
 * @typedef {object} Asking
 * @property {boolean} retry whether to ask the host even if it has just failed
 * @property {() => void} [onAsked] told when a request is sent for it
 */
export class Confirmer {
    /**
     * @param {import('../list/source.js').Source} source
     * @param {import('./shelf.js').Shelf} shelf
     * @param {import('../list/manifest.js').Manifest} manifest
     * @param {boolean} mayFetch false when only `fill` may, and no check
     */
    constructor(source: import("../list/source.js").Source, shelf: import("./shelf.js").Shelf, manifest: import("../list/manifest.js").Manifest, mayFetch: boolean);
    /**
     * Rejects when no trustworthy answer comes.
     * @param {Uint8Array} digest of an entry
     * @param {Asking} asking
     * @returns {Promise<import('./buckets.js').Reason | undefined>} undefined for a false hit
     */
    confirm(digest: Uint8Array, asking: Asking): Promise<import("./buckets.js").Reason | undefined>;
    /**
     * Where an entry was looked for, once `confirm` has answered.
     * @param {Uint8Array} digest
     */
    placeOf(digest: Uint8Array): {
        bucket: number;
        asked: number[];
    };
    loadIndex(): Promise<BucketIndex>;
    /** Gets every bucket that is not here yet. What is asked for depends on no check. */
    fill(): Promise<void>;
    #private;
}
export type Bucket = import("./buckets.js").Bucket;
export type Asking = {
    /**
     * whether to ask the host even if it has just failed
     */
    retry: boolean;
    /**
     * told when a request is sent for it
     */
    onAsked?: (() => void) | undefined;
};
import { BucketIndex } from './buckets.js';
