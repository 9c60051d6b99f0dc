export class Shelf {
    /**
     * @param {import('../list/cache.js').Records | undefined} records without them, nothing is stored
     * @param {number} mostBytes in memory
     */
    constructor(records: import("../list/cache.js").Records | undefined, mostBytes: number);
    /** How often a bucket was dropped to save memory. */
    evictions: number;
    records: import("../list/cache.js").Records | undefined;
    /**
     * @param {import('./buckets.js').BucketIndex} index
     * @param {number} number
     * @returns {Bucket | undefined} if the one that this index names is in memory
     */
    get(index: import("./buckets.js").BucketIndex, number: number): Bucket | undefined;
    /**
     * @param {Uint8Array} bytes verified
     * @param {import('./buckets.js').BucketIndex} index
     * @param {number} number
     * @param {number} version
     */
    put(bytes: Uint8Array, index: import("./buckets.js").BucketIndex, number: number, version: number): Promise<Bucket>;
    /**
     * Brings a bucket from the cache into memory, if it is there.
     * @param {number} bits
     * @param {number} number
     */
    load(bits: number, number: number): Promise<void>;
    /**
     * What the last bucket seen for this entry said of it, in whichever version.
     * @param {Uint8Array} digest
     */
    recall(digest: Uint8Array): Promise<import("./buckets.js").Reason | undefined>;
    #private;
}
export type Origin = {
    hash: string;
    version: number;
    feeds: string[];
};
export type Shelved = Origin & {
    bucket: Bucket;
};
import { Bucket } from './buckets.js';
