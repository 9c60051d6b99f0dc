/** @param {OpenOptions} options */
export function readOpenOptions({ key, cacheDir, cache, fetch: customFetch, ...options }: OpenOptions): {
    key: string | undefined;
    cacheDir: string | URL | undefined;
    cache: import("./cache.js").Cache | undefined;
    fetch: typeof fetch | undefined;
    timeoutMs: number;
    autoUpdate: boolean;
    complete: boolean;
    onError: (error: unknown) => void;
};
/**
 * @param {CheckOptions} [options]
 * @returns {CheckSettings}
 */
export function readCheckOptions(options?: CheckOptions): CheckSettings;
/**
 * Each URL is read as it comes, since a generator may reuse one object.
 * @param {Iterable<string | URL>} urls
 */
export function textsOf(urls: Iterable<string | URL>): string[];
export type OpenOptions = {
    /**
     * the list's public key, when the link has none
     */
    key?: string | undefined;
    /**
     * a folder that keeps the list and its confirmations between runs
     */
    cacheDir?: string | URL | undefined;
    /**
     * other storage, which keeps no confirmations
     */
    cache?: import("./cache.js").Cache | undefined;
    /**
     * keeps every bucket, so that no check sends a request
     */
    complete?: boolean | undefined;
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
     * told when an automatic update or the cache fails
     */
    onError?: ((error: unknown) => void) | undefined;
};
export type CheckOptions = {
    /**
     * entries to disregard
     */
    ignore?: string | Iterable<string> | undefined;
    /**
     * ask the list's host even if it has just failed
     */
    retry?: boolean | undefined;
};
/**
 * `addresses` checks bare IP addresses also on lines that name a host
 */
export type ScanOptions = CheckOptions & {
    addresses?: boolean;
};
export type CheckSettings = {
    ignore: ReadonlySet<string>;
    retry: boolean;
};
