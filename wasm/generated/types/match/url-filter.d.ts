/** A bare filter, with no list or server behind it: it can say "no" or "maybe". */
export class UrlFilter {
    /**
     * @param {Iterable<string | URL>} urls hosts and URLs
     * @param {{ falseHitRate?: number }} [options] for an ordinary URL; 0.0005 by default
     */
    static from(urls: Iterable<string | URL>, { falseHitRate }?: {
        falseHitRate?: number;
    }): UrlFilter;
    /** @param {Uint8Array | ArrayBuffer} bytes from `toBytes`, or a list's `.sieve` file */
    static fromBytes(bytes: Uint8Array | ArrayBuffer): UrlFilter;
    /**
     * @private
     * @param {Uint8Array} bytes
     */
    private constructor();
    /**
     * What `from` did not take, and why: junk, protected hosts, public suffixes, private addresses.
     * @type {import('./entry-set.js').Rejection[]}
     */
    leftOut: import("./entry-set.js").Rejection[];
    /** @param {string | URL} url */
    mayMatch(url: string | URL): boolean;
    /**
     * @param {Iterable<string | URL>} urls
     * @returns {Uint8Array} 1 or 0 for each
     */
    mayMatchMany(urls: Iterable<string | URL>): Uint8Array;
    /** @returns {Uint8Array} */
    toBytes(): Uint8Array;
    #private;
}
