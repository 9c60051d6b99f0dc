// URLs on their way into the core, and the canonicaliser.
import { Core } from '../boundary/core.js';

const MAX_URL_BYTES = 2 * 1024 * 1024;

/**
 * @param {string | URL} url
 * @returns {string}
 */
export function textOf(url) {
  if (typeof url === 'string') return url;
  if (url instanceof URL) return url.href;
  throw new TypeError(`a URL is a string or a URL object, not ${url === null ? url : typeof url}`);
}

/**
 * An iterator may hand out one URL object again and again, so each is read before the next is made.
 * @param {Iterable<string | URL>} urls
 * @returns {(string | URL)[]}
 */
export function arrayOf(urls) {
  if (typeof urls === 'string' || typeof urls?.[Symbol.iterator] !== 'function') {
    throw new TypeError('expected an array, or another iterable, of URLs');
  }
  return Array.isArray(urls) ? urls : Array.from(urls, textOf);
}

/**
 * Copies a URL to the core's input; of one past the limit, only enough to show that it is.
 * @param {Core} core
 * @param {string | URL} url
 * @returns {number} its length in bytes
 */
export function writeUrl(core, url) {
  const text = textOf(url);
  return core.write(text.length > MAX_URL_BYTES ? text.slice(0, MAX_URL_BYTES + 1) : text);
}

/** @type {Core | undefined} */
let shared;

/**
 * The form in which URLs are matched: Google Safe Browsing's, after a browser's parsing.
 * @param {string | URL | Uint8Array} url
 * @returns {string | null} null when it is not a web URL
 */
export function canonicalize(url) {
  shared ??= new Core();
  const length = url instanceof Uint8Array ? shared.write(url) : writeUrl(shared, url);
  return shared.exports.canonicalize(shared.input, length) ? shared.outputText() : null;
}

/**
 * @param {'target' | 'meant_url'} name an export that outputs another URL, or nothing
 * @param {string | URL} url
 */
function rewritten(name, url) {
  shared ??= new Core();
  const length = writeUrl(shared, url);
  shared.exports[name](shared.input, length);
  return shared.outputText() || undefined;
}

/**
 * Where a wrapped link leads, through all its wrappers. Nothing is sent.
 * @param {string | URL} url
 * @returns {string | undefined} a canonical URL, or undefined when it is not wrapped
 */
export const targetOf = (url) => rewritten('target', url);

/**
 * @param {string} text
 * @returns {string | undefined} the URL meant by defanged text or by IPv6 without brackets
 */
export const meantUrl = (text) => rewritten('meant_url', text);
