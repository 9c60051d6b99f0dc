/** @param {string} key */
export function checkKey(key: string): string;
/**
 * @param {string | URL} link
 * @param {string} [givenKey]
 * @returns {{ place: URL | string, key: string | undefined }} a folder may have no key
 */
export function parseLink(link: string | URL, givenKey?: string): {
    place: URL | string;
    key: string | undefined;
};
/**
 * The one spelling of a list's link, so that two links can be compared. Throws a ListError for
 * anything else.
 * @param {string | URL} link
 */
export function normalizeLink(link: string | URL): string;
export function notALinkError(): ListError;
import { ListError } from '../errors.js';
