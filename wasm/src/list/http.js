// A list's files from a web server, with each way of failing told apart.
import { CAN_SEND_VALIDATORS, TAKES_CACHE_MODES } from '#platform';
import { causeOf, ListError } from '../errors.js';
import { readAll } from './streams.js';

// A file may take one more `timeoutMs` for each so many bytes.
const BYTES_PER_TIMEOUT = 512 * 1024;
const LONGEST_TIMER = 2 ** 31 - 1;
// Object stores answer 403 for a file that is not there.
const MISSING_STATUSES = [403, 404, 410];
const SIGN_IN_REQUIRED = 511;
const CLOSED_CONNECTION = ['ECONNRESET', 'EPIPE', 'UND_ERR_SOCKET'];

/**
 * @typedef {import('./source.js').Request} Request
 * @typedef {{ timeoutMs: number, fetch?: typeof fetch }} HttpOptions
 */

const webPageError = () =>
  new ListError('network', "a web page came in its place, such as a network's sign-in page", {
    reason: 'webPage',
  });

/** @param {unknown} cause */
const unreachableError = (cause) =>
  new ListError('network', causeOf(cause), { reason: 'unreachable', cause });

/** @param {number} status */
function statusError(status) {
  if (status === SIGN_IN_REQUIRED) return webPageError();
  const missing = MISSING_STATUSES.includes(status);
  return new ListError('network', `HTTP status ${status}`, { reason: 'status', status, missing });
}

/**
 * No file of a list starts with "<". Content-Type would not tell, since hosts often get it wrong.
 * @param {Uint8Array} bytes
 */
const isWebPage = (bytes) => /^\s*</.test(new TextDecoder().decode(bytes.subarray(0, 256)));

/**
 * @param {Headers} headers
 * @returns {Record<string, string>}
 */
function validatorsOf(headers) {
  // A browser's cache sends them by itself, where a header from here would cost a preflight.
  if (!CAN_SEND_VALIDATORS) return {};
  const etag = headers.get('etag');
  if (etag) return { 'if-none-match': etag };
  const modified = headers.get('last-modified');
  return modified ? { 'if-modified-since': modified } : {};
}

/**
 * @param {string} url
 * @param {Request} request
 * @param {AbortSignal} signal
 * @param {typeof fetch} send
 */
async function exchange(url, { limit, cache, validators = {} }, signal, send) {
  const ask = async () =>
    send(url, {
      headers: validators,
      cache: TAKES_CACHE_MODES ? cache : undefined,
      signal,
      credentials: 'omit',
      referrerPolicy: 'no-referrer',
    });
  // A server may close an idle connection just as it is used. Browsers ask again; Node does not.
  const response = await ask().catch((error) =>
    CLOSED_CONNECTION.includes(error?.cause?.code) ? ask() : Promise.reject(error),
  );
  if (response.status === 304 && Object.keys(validators).length) return undefined;
  if (response.status !== 200) throw statusError(response.status);
  const bytes = await readAll(response.body, limit);
  if (isWebPage(bytes)) throw webPageError();
  if (bytes.length > limit) {
    const message = `the reply is longer than the ${limit} bytes it may have`;
    throw new ListError('signature', message, { reason: 'damaged' });
  }
  return { bytes, validators: validatorsOf(response.headers) };
}

/**
 * @param {URL} base
 * @param {HttpOptions} options
 * @param {Set<AbortController>} running
 * @returns {import('./source.js').Getter}
 */
export function overHttp(base, options, running) {
  return async (path, request) => {
    // Messages show this address, so it lacks the query, which may hold a token.
    const url = base.origin + base.pathname + path;
    const timeouts = 1 + Math.floor((request.expected ?? 0) / BYTES_PER_TIMEOUT);
    const allowed = Math.min(options.timeoutMs * timeouts, LONGEST_TIMER);
    const controller = new AbortController();
    const { signal } = controller;
    const timeOut = () =>
      controller.abort(
        new ListError('network', `timed out after ${allowed} ms`, { reason: 'timeout' }),
      );
    const timer = setTimeout(timeOut, allowed);
    running.add(controller);
    /** A custom `fetch` may ignore the signal. @type {Promise<never>} */
    const aborted = new Promise((_, reject) =>
      signal.addEventListener('abort', () => reject(signal.reason)),
    );
    try {
      const reply = exchange(url + base.search, request, signal, options.fetch ?? fetch);
      return await Promise.race([aborted, reply]);
    } catch (cause) {
      controller.abort();
      throw (cause instanceof ListError ? cause : unreachableError(cause)).within(
        `cannot get ${url}`,
      );
    } finally {
      clearTimeout(timer);
      running.delete(controller);
    }
  };
}
