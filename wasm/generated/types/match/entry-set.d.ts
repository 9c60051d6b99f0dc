/** @typedef {{ text: string, reason: string }} Rejection */
/**
 * Adds each text to the core's set of entries.
 * @param {Core} core
 * @param {Iterable<string | URL>} texts
 * @param {() => void} [onAdded] may read the entry from the core's output
 * @returns {Rejection[]}
 */
export function addEntries(core: Core, texts: Iterable<string | URL>, onAdded?: () => void): Rejection[];
/** Entries held exactly and matched as a list's are, with no protections: one's own sites. */
export class EntrySet {
    /** @param {Iterable<string | URL>} texts hosts and URLs */
    constructor(texts: Iterable<string | URL>);
    /** The texts that are no host or URL. */
    rejected: Rejection[];
    /** The others, in canonical form. */
    entries: string[];
    /**
     * @param {string | URL} url
     * @returns {string | undefined} the broadest entry that covers it
     */
    match(url: string | URL): string | undefined;
    #private;
}
export type Rejection = {
    text: string;
    reason: string;
};
import { Core } from '../boundary/core.js';
