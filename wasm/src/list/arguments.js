// What callers pass. A value of the wrong kind is refused at once, and not when a hit first needs it.
import { arrayOf, textOf } from '../match/url.js';

/**
 * @typedef {object} OpenOptions
 * @property {string} [key] the list's public key, when the link has none
 * @property {string | URL} [cacheDir] a folder that keeps the list and its confirmations between runs
 * @property {import('./cache.js').Cache} [cache] other storage, which keeps no confirmations
 * @property {boolean} [complete] keeps every bucket, so that no check sends a request
 * @property {number} [timeoutMs] for each request, and again for each 512 KiB; 10,000 by default
 * @property {typeof fetch} [fetch]
 * @property {boolean} [autoUpdate] false leaves all polling to `update()`
 * @property {(error: unknown) => void} [onError] told when an automatic update or the cache fails
 */

/**
 * @typedef {object} CheckOptions
 * @property {string | Iterable<string>} [ignore] entries to disregard
 * @property {boolean} [retry] ask the list's host even if it has just failed
 * @typedef {CheckOptions & { addresses?: boolean }} ScanOptions
 *   `addresses` checks bare IP addresses also on lines that name a host
 * @typedef {{ ignore: ReadonlySet<string>, retry: boolean }} CheckSettings
 */

/** @type {CheckSettings} */
const PLAIN_CHECK = { ignore: new Set(), retry: false };

/** @param {any} value */
const isIterable = (value) => typeof value?.[Symbol.iterator] === 'function';

/**
 * @param {Record<string, unknown>} values
 * @param {'boolean' | 'function'} type
 */
function expectType(values, type) {
  for (const [name, value] of Object.entries(values)) {
    if (typeof value !== type) throw new TypeError(`${name} is a ${type}, not ${typeof value}`);
  }
}

/** @param {OpenOptions} options */
export function readOpenOptions({ key, cacheDir, cache, fetch: customFetch, ...options }) {
  const { timeoutMs = 10_000, autoUpdate = true, complete = false, onError = () => {} } = options;
  if (!(typeof timeoutMs === 'number' && timeoutMs > 0)) {
    throw new RangeError('timeoutMs is a positive number of milliseconds');
  }
  expectType({ autoUpdate, complete }, 'boolean');
  expectType({ onError }, 'function');
  if (customFetch) expectType({ fetch: customFetch }, 'function');
  if (cache) expectType({ 'cache.get': cache.get, 'cache.set': cache.set }, 'function');
  if (cacheDir && typeof cacheDir !== 'string' && !(cacheDir instanceof URL)) {
    throw new TypeError("cacheDir is a folder's path or file: URL");
  }
  return { key, cacheDir, cache, fetch: customFetch, timeoutMs, autoUpdate, complete, onError };
}

/**
 * @param {CheckOptions} [options]
 * @returns {CheckSettings}
 */
export function readCheckOptions(options) {
  if (options === PLAIN_CHECK || !(options?.ignore || options?.retry)) return PLAIN_CHECK;
  const ignore = options.ignore ?? [];
  if (!isIterable(ignore)) throw new TypeError('ignore is an entry, or an array of entries');
  return {
    ignore: new Set(typeof ignore === 'string' ? [ignore] : ignore),
    retry: Boolean(options.retry),
  };
}

/**
 * Each URL is read as it comes, since a generator may reuse one object.
 * @param {Iterable<string | URL>} urls
 */
export function textsOf(urls) {
  return arrayOf(urls).map(textOf);
}
