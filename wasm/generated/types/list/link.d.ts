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
