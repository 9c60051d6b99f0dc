/** A set of a fixed size that may claim a key it lacks, and never denies one it has. */
export class BloomFilter {
    /** @param {Uint8Array} bytes from `toBytes`, here or in C */
    static fromBytes(bytes: Uint8Array): BloomFilter;
    /**
     * A new filter with the keys of two that were made with the same options.
     * @param {BloomFilter} first
     * @param {BloomFilter} second
     */
    static union(first: BloomFilter, second: BloomFilter): BloomFilter;
    /** @param {FilterTarget | { bits: number, hashes: number }} options */
    constructor(options: FilterTarget | {
        bits: number;
        hashes: number;
    });
    get bits(): number;
    get hashes(): number;
    /** @param {Key} key */
    add(key: Key): void;
    /**
     * @param {Key} key
     * @returns {boolean} false when the key is certainly absent
     */
    has(key: Key): boolean;
    /** @param {Iterable<Key>} keys */
    addMany(keys: Iterable<Key>): void;
    /**
     * @param {Iterable<Key>} keys
     * @returns {Uint8Array} for each key, 1 if it may be present and 0 if not
     */
    hasMany(keys: Iterable<Key>): Uint8Array;
    /** About how many distinct keys were added. Reads the whole filter. */
    estimatedCount(): number;
    /** The share of absent keys that test positive now. Reads the whole filter. */
    currentErrorRate(): number;
    /**
     * The bits that a key probes.
     * @param {Key} key
     */
    positions(key: Key): number[];
    /** @param {Iterable<number>} positions */
    addPositions(positions: Iterable<number>): void;
    /** @param {Iterable<number>} positions */
    hasPositions(positions: Iterable<number>): boolean;
    /** @returns {Uint8Array} */
    toBytes(): Uint8Array;
    #private;
}
/** A Bloom filter that can also remove keys, in four times the room. */
export class CountingBloomFilter {
    /** @param {Uint8Array} bytes from `toBytes`, here or in C */
    static fromBytes(bytes: Uint8Array): CountingBloomFilter;
    /** @param {FilterTarget | { counters: number, hashes: number }} options */
    constructor(options: FilterTarget | {
        counters: number;
        hashes: number;
    });
    /** @param {Key} key */
    add(key: Key): void;
    /**
     * @param {Key} key
     * @returns {boolean} false when the key is certainly absent
     */
    has(key: Key): boolean;
    /**
     * Undoes one `add`. Remove only what was added: removing a false hit can lose other keys.
     * @param {Key} key
     * @returns {boolean} false when the key is plainly absent, and nothing changed
     */
    remove(key: Key): boolean;
    /** A new plain filter that gives the same answers. */
    toBloomFilter(): BloomFilter;
    /** @returns {Uint8Array} */
    toBytes(): Uint8Array;
    #private;
}
/** A counting filter that grows past its capacity and stays within its error rate. */
export class ScalableCountingBloomFilter {
    /** @param {Uint8Array} bytes from `toBytes`, here or in C */
    static fromBytes(bytes: Uint8Array): ScalableCountingBloomFilter;
    /** @param {FilterTarget & Growth} options */
    constructor(options: FilterTarget & Growth);
    get stageCount(): number;
    /** The id of the latest `add`, or 0. */
    get lastId(): number;
    /**
     * @param {Key} key
     * @param {number} id A whole number, no less than `lastId`. A timestamp will do.
     */
    add(key: Key, id: number): void;
    /**
     * @param {Key} key
     * @returns {boolean} false when the key is certainly absent
     */
    has(key: Key): boolean;
    /**
     * Undoes one `add`. Remove only what was added: removing a false hit can lose other keys.
     * @param {Key} key
     * @param {number} id The one that the key was added with.
     * @returns {boolean} false when the key is plainly absent, and nothing changed
     */
    remove(key: Key, id: number): boolean;
    /** @returns {Uint8Array} */
    toBytes(): Uint8Array;
    #private;
}
/**
 * A string is the same key as its UTF-8 bytes.
 */
export type Key = string | Uint8Array;
export type FilterTarget = {
    /**
     * How many keys it is made for.
     */
    capacity: number;
    /**
     * The share of absent keys that may test positive; 0.01 by default.
     */
    errorRate?: number | undefined;
};
export type Growth = {
    /**
     * A stage's capacity over that of the one before: 1 to 16, 2 by default.
     */
    growth?: number | undefined;
    /**
     * A stage's error rate over that of the one before; 0.8 by default.
     */
    tightening?: number | undefined;
};
