/**
 * Opens a list by its link, `https://host/path/#key=KEY`, or by its folder.
 * @param {string | URL} link
 * @param {OpenOptions} [options]
 */
export function open(link: string | URL, options?: OpenOptions): Promise<List>;
export class List {
    /**
     * Use `open`.
     * @param {Updater} updater
     */
    constructor(updater: Updater);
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
     * A check with its working shown.
     * @param {string | URL} url
     * @returns {Promise<{ result: Result, canonical: string | null, steps: Step[] }>}
     */
    explain(url: string | URL): Promise<{
        result: Result;
        canonical: string | null;
        steps: Step[];
    }>;
    /**
     * Rejects with a ListError on failure, and keeps the last good version.
     * @returns {Promise<boolean>} whether a newer version was taken
     */
    update(): Promise<boolean>;
    /**
     * The list's newest 50,000 whole hosts, for blockers that need names.
     * @returns {Promise<string[]>}
     */
    newestHosts(): Promise<string[]>;
    get info(): {
        name: string;
        version: number;
        builtAt: string;
        entries: number;
        stale: boolean;
        staleAt: string;
        /** When the list's host last answered. */
        checkedAt: string;
        filterBytes: number;
        contact: string;
        credits: Record<string, string>;
        key: string;
    };
    /** Ends updates and requests. */
    close(): void;
    #private;
}
export type OpenOptions = {
    /**
     * the list's public key, when the link has none
     */
    key?: string | undefined;
    /**
     * a folder that keeps the list between runs (Node.js)
     */
    cacheDir?: string | undefined;
    /**
     * other storage for the same
     */
    cache?: import("./cache.js").Cache | undefined;
    /**
     * for each request, and again for each 512 KiB; 10,000 by default
     */
    timeoutMs?: number | undefined;
    fetch?: typeof fetch | undefined;
    /**
     * false leaves all polling to `update()`
     */
    autoUpdate?: boolean | undefined;
    /**
     * told when an automatic update fails
     */
    onError?: ((error: unknown) => void) | undefined;
};
export type CheckOptions = {
    /**
     * entries to disregard
     */
    ignore?: readonly string[] | undefined;
    /**
     * ask the list's host even if it has just failed
     */
    retry?: boolean | undefined;
};
export type Result = {
    url: string;
    verdict: "clean" | "listed" | "unconfirmed" | "invalid";
    /**
     * the entry that covers a listed URL
     */
    entry?: string | undefined;
    category?: import("./confirmer.js").Category | undefined;
    feeds?: string[] | undefined;
    /**
     * YYYY-MM-DD
     */
    since?: string | undefined;
    /**
     * why it is unconfirmed
     */
    cause?: string | undefined;
};
export type Step = import("../match/sieve.js").Probe & {
    bucket?: number;
    asked?: number[];
    listed?: boolean;
};
import { Updater } from './updater.js';
