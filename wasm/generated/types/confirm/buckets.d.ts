/**
 * @param {Uint8Array} digest of an entry
 * @param {number} bits
 */
export function bucketNumberOf(digest: Uint8Array, bits: number): number;
export const MAX_BITS: 12;
export const MAX_BUCKET_BYTES: number;
/** Names the buckets and the feeds of one version. */
export class BucketIndex {
    /** @param {Uint8Array} bytes */
    constructor(bytes: Uint8Array);
    bits: number;
    count: number;
    /** By id, with an empty name where there is no feed. */
    feeds: string[];
    /**
     * The first half of a bucket's SHA-256, in hex.
     * @param {number} number
     */
    hashOf(number: number): string;
    /**
     * The buckets that are always asked for together with this one, and itself.
     * @param {number} number
     */
    groupOf(number: number): number[];
    #private;
}
export class Bucket {
    /**
     * @param {Uint8Array} bytes
     * @param {number} bits
     * @param {number} number
     */
    constructor(bytes: Uint8Array, bits: number, number: number);
    size: number;
    /**
     * @param {Uint8Array} digest of an entry
     * @param {string[]} feedNames by id
     * @returns {Reason | undefined}
     */
    find(digest: Uint8Array, feedNames: string[]): Reason | undefined;
    #private;
}
export type Category = "phishing" | "malware" | "scam" | "other";
export type Reason = {
    category: Category;
    feeds: string[];
    since: string;
    widened?: true;
};
