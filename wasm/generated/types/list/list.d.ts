/**
 * @typedef {import('./arguments.js').CheckOptions} CheckOptions
 * @typedef {import('../match/sieve.js').Probe} Probe
 */
/**
 * @typedef {object} Result
 * @property {string} url
 * @property {'clean' | 'listed' | 'unconfirmed' | 'invalid'} verdict
 * @property {string} [target] where a wrapped link leads
 * @property {string} [entry] the entry that covers a listed URL
 * @property {import('../confirm/buckets.js').Category} [category]
 * @property {string[]} [feeds]
 * @property {string} [since] YYYY-MM-DD
 * @property {true} [widened] no feed names the entry itself, only a page on that site
 * @property {string} [cause] why it is unconfirmed
 * @property {import('../errors.js').Failure} [failure] the same, for programs
 * @property {string} [list] of several lists, the name of the one that it is listed or unconfirmed on
 */
/**
 * @typedef {object} Confirmation
 * @property {number} bucket the one that would hold the entry
 * @property {number[]} asked the buckets that are fetched together with it, now or earlier
 * @property {boolean} listed
 * @property {boolean} askedHost whether this explanation sent a request for it
 * @property {string} list of several lists, the name of the one that was probed
 * @typedef {Probe & Partial<Confirmation>} Step
 * @typedef {{ result: Result, canonical: string | null, steps: Step[], askedHost: boolean }} Explanation
 */
/**
 * @typedef {object} ListInfo
 * @property {string} id
 * @property {string} name
 * @property {number} version
 * @property {string} builtAt
 * @property {number} entries
 * @property {boolean} stale
 * @property {string} staleAt
 * @property {string} checkedAt when the list's host last answered
 * @property {number} filterBytes
 * @property {string} contact
 * @property {Record<string, string>} credits
 * @property {string} key
 * @property {import('../errors.js').Failure} [lastError] until an update succeeds
 * @property {ListInfo[]} [lists] of several lists, each one's own
 */
/**
 * What `open` gives, for one list or several.
 * @typedef {Pick<SingleList, keyof SingleList>} List
 */
export class SingleList {
    /** @param {import('./updater.js').Updater} updater */
    constructor(updater: import("./updater.js").Updater);
    /**
     * False means that the URL is not listed. Nothing is sent.
     * @param {string | URL} url
     */
    mayMatch(url: string | URL): boolean;
    /**
     * @param {Iterable<string | URL>} urls
     * @returns {Uint8Array} 1 or 0 for each
     */
    mayMatchMany(urls: Iterable<string | URL>): Uint8Array;
    /**
     * The entries that the filter says may cover a URL, the broadest first. Nothing is sent.
     * One that matches in any letter case ends in `#`.
     * @param {string | URL} url
     */
    candidates(url: string | URL): string[];
    /**
     * A fault of the network or the list's host gives `unconfirmed`, never a rejection.
     * @param {string | URL} url
     * @param {CheckOptions} [options]
     * @returns {Promise<Result>}
     */
    check(url: string | URL, options?: CheckOptions): Promise<Result>;
    /**
     * @param {Iterable<string | URL>} urls
     * @param {CheckOptions} [options]
     * @returns {Promise<Result[]>} in the same order
     */
    checkMany(urls: Iterable<string | URL>, options?: CheckOptions): Promise<Result[]>;
    /**
     * The links in a text that are listed or unconfirmed, in order.
     * @param {string} text
     * @param {import('./arguments.js').ScanOptions} [options]
     * @returns {Promise<import('./scan.js').ScanResult[]>}
     */
    scan(text: string, options?: import("./arguments.js").ScanOptions): Promise<import("./scan.js").ScanResult[]>;
    /**
     * A check with its working shown.
     * @param {string | URL} url
     * @returns {Promise<Explanation>}
     */
    explain(url: string | URL): Promise<Explanation>;
    /**
     * Rejects with a ListError on failure, and keeps the last good version.
     * @returns {Promise<boolean>} whether a newer version was taken
     */
    update(): Promise<boolean>;
    /** The list's newest 50,000 whole hosts, for blockers that need names. */
    newestHosts(): Promise<string[]>;
    /** The list's newest hosts and paths: a large base that seldom changes, and the changes since. */
    newest(): Promise<import("./names.js").Newest>;
    /** @returns {ListInfo} */
    get info(): ListInfo;
    /** Ends updates and requests. */
    close(): void;
    #private;
}
export type CheckOptions = import("./arguments.js").CheckOptions;
export type Probe = import("../match/sieve.js").Probe;
export type Result = {
    url: string;
    verdict: "clean" | "listed" | "unconfirmed" | "invalid";
    /**
     * where a wrapped link leads
     */
    target?: string | undefined;
    /**
     * the entry that covers a listed URL
     */
    entry?: string | undefined;
    category?: import("../confirm/buckets.js").Category | undefined;
    feeds?: string[] | undefined;
    /**
     * YYYY-MM-DD
     */
    since?: string | undefined;
    /**
     * no feed names the entry itself, only a page on that site
     */
    widened?: true | undefined;
    /**
     * why it is unconfirmed
     */
    cause?: string | undefined;
    /**
     * the same, for programs
     */
    failure?: import("../errors.js").Failure | undefined;
    /**
     * of several lists, the name of the one that it is listed or unconfirmed on
     */
    list?: string | undefined;
};
export type Confirmation = {
    /**
     * the one that would hold the entry
     */
    bucket: number;
    /**
     * the buckets that are fetched together with it, now or earlier
     */
    asked: number[];
    listed: boolean;
    /**
     * whether this explanation sent a request for it
     */
    askedHost: boolean;
    /**
     * of several lists, the name of the one that was probed
     */
    list: string;
};
export type Step = Probe & Partial<Confirmation>;
export type Explanation = {
    result: Result;
    canonical: string | null;
    steps: Step[];
    askedHost: boolean;
};
export type ListInfo = {
    id: string;
    name: string;
    version: number;
    builtAt: string;
    entries: number;
    stale: boolean;
    staleAt: string;
    /**
     * when the list's host last answered
     */
    checkedAt: string;
    filterBytes: number;
    contact: string;
    credits: Record<string, string>;
    key: string;
    /**
     * until an update succeeds
     */
    lastError?: import("../errors.js").Failure | undefined;
    /**
     * of several lists, each one's own
     */
    lists?: ListInfo[] | undefined;
};
/**
 * What `open` gives, for one list or several.
 */
export type List = Pick<SingleList, keyof SingleList>;
