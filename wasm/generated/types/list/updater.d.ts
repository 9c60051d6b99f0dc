/**
 * @typedef {import('./cache.js').Stored & { confirmer: Confirmer }} Version
 * @typedef {import('./manifest.js').Manifest} Manifest
 */
export class Updater {
    /**
     * @param {import('./source.js').Source} source
     * @param {string} key
     * @param {object} options
     * @param {import('./cache.js').Cache} [options.cache]
     * @param {boolean} options.storesBuckets in the cache
     * @param {boolean} options.complete takes a version only with all of its buckets
     * @param {(error: unknown) => void} options.onError for failures that no caller awaits
     */
    constructor(source: import("./source.js").Source, key: string, { cache, storesBuckets, complete, onError }: {
        cache?: import("./cache.js").Cache | undefined;
        storesBuckets: boolean;
        complete: boolean;
        onError: (error: unknown) => void;
    });
    /** Set by the time `start` resolves. A check keeps to the version that it began with. */
    current: Version;
    /** @type {import('./cache.js').Poll} */
    poll: import("./cache.js").Poll;
    /** Of the last update, or of the cache since then. @type {import('../errors.js').Failure | undefined} */
    lastError: import("../errors.js").Failure | undefined;
    key: string;
    shelf: Shelf;
    names: NameFiles;
    /** @param {boolean} isAutomatic */
    start(isAutomatic: boolean): Promise<void>;
    /** The version to answer from. Where no timer can start a poll, this does. */
    use(): Version;
    /**
     * A poll that is under way may have read the manifest before the caller's reason arose, so later
     * callers share the one after it.
     * @returns {Promise<boolean>}
     */
    update(): Promise<boolean>;
    /**
     * For a caller that found a file missing: those of a version go some time after it is replaced.
     * @param {Manifest} manifest that names the file
     * @param {boolean} retry
     * @returns {Promise<boolean>} whether another version is current now
     */
    moveOnFrom({ version }: Manifest, retry: boolean): Promise<boolean>;
    close(): void;
    #private;
}
export type Version = import("./cache.js").Stored & {
    confirmer: Confirmer;
};
export type Manifest = import("./manifest.js").Manifest;
import { Shelf } from '../confirm/shelf.js';
import { NameFiles } from './names.js';
import { Confirmer } from '../confirm/confirmer.js';
