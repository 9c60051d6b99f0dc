/**
 * @param {string | URL} url
 * @returns {string}
 */
export function textOf(url: string | URL): string;
/**
 * An iterator may hand out one URL object again and again, so each is read before the next is made.
 * @param {Iterable<string | URL>} urls
 * @returns {(string | URL)[]}
 */
export function arrayOf(urls: Iterable<string | URL>): (string | URL)[];
/**
 * Copies a URL to the core's input; of one past the limit, only enough to show that it is.
 * @param {Core} core
 * @param {string | URL} url
 * @returns {number} its length in bytes
 */
export function writeUrl(core: Core, url: string | URL): number;
/**
 * The form in which URLs are matched: Google Safe Browsing's, after a browser's parsing.
 * @param {string | URL | Uint8Array} url
 * @returns {string | null} null when it is not a web URL
 */
export function canonicalize(url: string | URL | Uint8Array): string | null;
export function targetOf(url: string | URL): string | undefined;
export function meantUrl(text: string): string | undefined;
import { Core } from '../boundary/core.js';
