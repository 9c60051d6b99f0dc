/** @implements {List} */
export class SeveralLists implements List {
    /** @param {Member[]} members */
    constructor(members: Member[]);
    /** @param {string | URL} url */
    mayMatch(url: string | URL): boolean;
    /** @param {Iterable<string | URL>} urls */
    mayMatchMany(urls: Iterable<string | URL>): Uint8Array<ArrayBuffer>;
    /** @param {string | URL} url */
    candidates(url: string | URL): string[];
    /**
     * @param {string | URL} url
     * @param {CheckOptions} [options]
     */
    check(url: string | URL, options?: CheckOptions): Promise<import("./list.js").Result>;
    /**
     * @param {Iterable<string | URL>} urls
     * @param {CheckOptions} [options]
     */
    checkMany(urls: Iterable<string | URL>, options?: CheckOptions): Promise<import("./list.js").Result[]>;
    /**
     * @param {string} text
     * @param {import('./arguments.js').ScanOptions} [options]
     */
    scan(text: string, options?: import("./arguments.js").ScanOptions): Promise<import("./scan.js").ScanResult[]>;
    /** @param {string | URL} url */
    explain(url: string | URL): Promise<{
        result: Result;
        canonical: string | null;
        steps: {
            list: string;
            /**
             * a marker says that a host has listed paths
             */
            kind: "host" | "marker" | "path";
            /**
             * the entry that was looked for
             */
            expression: string;
            anyCase: boolean;
            hit: boolean;
            /**
             * its bits are set, but it is a protected host
             */
            exception: boolean;
            stages: {
                block: number;
                bits: {
                    position: number;
                    set: boolean;
                }[];
            }[];
            /**
             * the one that would hold the entry
             */
            bucket?: number | undefined;
            /**
             * the buckets that are fetched together with it, now or earlier
             */
            asked?: number[] | undefined;
            listed?: boolean | undefined;
            /**
             * whether this explanation sent a request for it
             */
            askedHost?: boolean | undefined;
        }[];
        askedHost: boolean;
    }>;
    update(): Promise<boolean>;
    newestHosts(): Promise<string[]>;
    newest(): Promise<{
        baseId: string;
        loadBase: () => Promise<import("./names.js").Names>;
        added: import("./names.js").Names;
        removed: import("./names.js").Names;
    }>;
    /** Sums, and otherwise the worst of each field, so that watching `stale` still tells all. */
    get info(): {
        id: string;
        name: string;
        version: number;
        builtAt: string;
        entries: number;
        stale: boolean;
        staleAt: string;
        checkedAt: string;
        filterBytes: number;
        contact: string;
        credits: {
            [k: string]: string;
        };
        key: string;
        lastError: import("../errors.js").Failure | undefined;
        lists: import("./list.js").ListInfo[];
    };
    close(): void;
    #private;
}
export type List = import("./list.js").List;
export type Result = import("./list.js").Result;
export type CheckOptions = import("./arguments.js").CheckOptions;
export type Names = import("./names.js").Names;
export type Member = {
    list: List;
    named: (error: unknown) => unknown;
};
