// A list's link, "https://host/path/#key=KEY", or its folder.
import { ListError } from '../errors.js';

export const notALinkError = () =>
  new ListError('link', "a list's link starts with https:// or http://");

/** @param {string} key */
export function checkKey(key) {
  if (!/^[\w-]{43}$/.test(key)) {
    throw new ListError(
      'link',
      "the list's key is malformed: it has 43 letters, digits, - and _, as in key.pub",
      { reason: 'malformedKey' },
    );
  }
  return key;
}

/**
 * @param {string | URL} link
 * @param {string} [givenKey]
 * @returns {{ place: URL | string, key: string | undefined }} a folder may have no key
 */
export function parseLink(link, givenKey) {
  if (!link || (typeof link !== 'string' && !(link instanceof URL))) {
    throw new ListError('link', "open() needs a list's link or folder");
  }
  const text = String(link).trim();
  const key = givenKey === undefined ? undefined : checkKey(String(givenKey).trim());
  if (!/^https?:/i.test(text)) {
    if (/#key=|^(?!file:)[a-z]+:\/\//i.test(text)) {
      throw notALinkError();
    }
    return { place: text, key };
  }
  if (!URL.canParse(text)) throw new ListError('link', "the list's link is not a valid address");
  const place = new URL(text);
  if (place.username || place.password) {
    throw new ListError('link', "a list's link cannot hold a user name or password");
  }
  const linkKey = new URLSearchParams(place.hash.slice(1)).get('key') ?? key;
  if (linkKey === undefined) {
    throw new ListError(
      'link',
      "the link has no key: it must end in #key=…, from the list's operator",
      { reason: 'noKey' },
    );
  }
  if (key !== undefined && key !== linkKey) {
    throw new ListError('link', 'the link and the key option name different keys');
  }
  place.hash = '';
  place.pathname = place.pathname.replace(/\/(manifest\.json|index\.html)$|\/?$/, '/');
  return { place, key: checkKey(linkKey) };
}

/**
 * The one spelling of a list's link, so that two links can be compared. Throws a ListError for
 * anything else.
 * @param {string | URL} link
 */
export function normalizeLink(link) {
  const { place, key } = parseLink(link);
  if (typeof place === 'string') throw notALinkError();
  return `${place.origin}${place.pathname}${place.search}#key=${key}`;
}
