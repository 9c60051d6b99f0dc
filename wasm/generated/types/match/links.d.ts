/**
 * Every link in a text: URLs, host names and IP addresses, also defanged or within markup.
 * @param {string} text
 * @returns {FoundUrl[]}
 */
export function findUrls(text: string): FoundUrl[];
export function suspectsIn(core: Core, text: string, addresses: boolean): FoundUrl[][];
export type FoundUrl = {
    /**
     * with its defanging and the text's escapes undone
     */
    url: string;
    /**
     * `text.slice(start, end)` is the link as it was written
     */
    start: number;
    end: number;
};
import { Core } from '../boundary/core.js';
