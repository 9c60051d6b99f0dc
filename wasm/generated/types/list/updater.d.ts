export class Updater {
    /**
     * @param {import('./source.js').Source} source
     * @param {string} key
     * @param {import('./cache.js').Cache | undefined} cache
     * @param {(error: unknown) => void} onError for failures that no caller awaits
     */
    constructor(source: import("./source.js").Source, key: string, cache: import("./cache.js").Cache | undefined, onError: (error: unknown) => void);
    /** Set by the time `start` resolves. A check keeps to the version that it began with. */
    current: Version;
    /** @type {import('./cache.js').Poll} */
    poll: import("./cache.js").Poll;
    backoff: Backoff;
    key: string;
    /** @param {boolean} isAutomatic */
    start(isAutomatic: boolean): Promise<void>;
    /**
     * A poll that is under way may have read the manifest before the caller's reason arose, so later
     * callers share the one after it.
     * @returns {Promise<boolean>}
     */
    update(): Promise<boolean>;
    newestHosts(): Promise<string[]>;
    close(): void;
    #private;
}
export type Version = import("./cache.js").Stored & {
    confirmer: Confirmer;
};
export type Manifest = import("./manifest.js").Manifest;
import { Backoff } from './backoff.js';
import { Confirmer } from './confirmer.js';
