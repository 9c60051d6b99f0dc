// Where a list's files come from: a web server, or a folder on this machine.
import { CAN_SEND_VALIDATORS, openFolder } from '#platform';
import { causeOf, ListError } from '../errors.js';
import { hasHash, MAX_MANIFEST_BYTES } from './manifest.js';

// A file may take one more `timeoutMs` for each so many bytes.
const BYTES_PER_TIMEOUT = 512 * 1024;
// Object stores answer 403 for a file that is not there.
const MISSING_STATUSES = [403, 404, 410];
const CLOSED_CONNECTION = ['ECONNRESET', 'EPIPE', 'UND_ERR_SOCKET'];
const FOLDERS = {
  sieve: 'filters',
  delta: 'deltas',
  index: 'indexes',
  bucket: 'buckets',
  txt: 'hosts',
};

/**
 * @typedef {{ bytes: Uint8Array, validators: Record<string, string> }} Reply
 * @typedef {object} Request
 * @property {number} limit in bytes
 * @property {number} [expected] the size, where it is known
 * @property {'no-cache' | 'reload'} [cache]
 * @property {Record<string, string>} [validators] from the last reply
 * @typedef {(path: string, request: Request) => Promise<Reply | undefined>} Getter undefined when unchanged
 */

/**
 * @param {Response} response
 * @param {number} limit
 */
async function readBody(response, limit) {
  const chunks = [];
  let length = 0;
  for (const reader = response.body?.getReader(); reader; ) {
    const { done, value } = await reader.read();
    if (done) break;
    length += value.length;
    if (length > limit) {
      throw new ListError('signature', `the reply is longer than the ${limit} bytes it may have`);
    }
    chunks.push(value);
  }
  const bytes = new Uint8Array(length);
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}

/**
 * @param {Headers} headers
 * @returns {Record<string, string>}
 */
function validatorsOf(headers) {
  // A browser's cache sends them by itself, where a header from here would cost a preflight.
  if (!CAN_SEND_VALIDATORS) return {};
  const [etag, modified] = [headers.get('etag'), headers.get('last-modified')];
  return etag ? { 'if-none-match': etag } : modified ? { 'if-modified-since': modified } : {};
}

/**
 * @param {URL} base
 * @param {{ timeoutMs: number, fetch?: typeof fetch }} options
 * @param {Set<AbortController>} running
 * @returns {Getter}
 */
function overHttp(base, { timeoutMs, fetch: customFetch }, running) {
  /**
   * @param {string} url
   * @param {Request} request
   * @param {AbortSignal} signal
   */
  async function exchange(url, { limit, cache, validators = {} }, signal) {
    const ask = async () =>
      (customFetch ?? fetch)(url, {
        headers: validators,
        cache,
        signal,
        credentials: 'omit',
        referrerPolicy: 'no-referrer',
      });
    // A server may close an idle connection just as it is used. Browsers ask again; Node does not.
    const response = await ask().catch((error) =>
      CLOSED_CONNECTION.includes(error?.cause?.code) ? ask() : Promise.reject(error),
    );
    const { status } = response;
    if (status === 304 && Object.keys(validators).length) return undefined;
    if (status !== 200) {
      throw new ListError('network', `HTTP status ${status}`, {
        missing: MISSING_STATUSES.includes(status),
      });
    }
    return { bytes: await readBody(response, limit), validators: validatorsOf(response.headers) };
  }

  return async (path, request) => {
    const url = base.origin + base.pathname + path;
    const allowed = Math.min(
      timeoutMs * (1 + Math.floor((request.expected ?? 0) / BYTES_PER_TIMEOUT)),
      2 ** 31 - 1,
    );
    const controller = new AbortController();
    const { signal } = controller;
    const timer = setTimeout(
      () => controller.abort(new Error(`timed out after ${allowed} ms`)),
      allowed,
    );
    running.add(controller);
    /** A custom `fetch` may ignore the signal. @type {Promise<never>} */
    const aborted = new Promise((_, reject) =>
      signal.addEventListener('abort', () => reject(signal.reason)),
    );
    try {
      return await Promise.race([exchange(url + base.search, request, signal), aborted]);
    } catch (cause) {
      controller.abort();
      const known = cause instanceof ListError ? cause : undefined;
      throw new ListError(known?.code ?? 'network', `cannot get ${url}: ${causeOf(cause)}`, {
        cause,
        missing: known?.missing,
      });
    } finally {
      clearTimeout(timer);
      running.delete(controller);
    }
  };
}

export class Source {
  #get;
  #closed = false;
  /** @type {Set<AbortController>} */
  #running = new Set();
  /** Files that came damaged, and may sit so in a browser's cache. @type {Set<string>} */
  #suspect = new Set();

  /**
   * @param {URL | string} place a web address that ends in '/', or a folder
   * @param {{ timeoutMs: number, fetch?: typeof fetch }} options
   */
  constructor(place, options) {
    this.isLocal = typeof place === 'string';
    this.#get =
      typeof place === 'string' ? openFolder(place) : overHttp(place, options, this.#running);
  }

  /** @type {Getter} */
  async get(path, request) {
    if (this.#closed) throw new ListError('network', 'the list is closed');
    return this.#get(path, request);
  }

  /** @param {Record<string, string>} validators */
  getManifest(validators) {
    return this.get('manifest.json', { limit: MAX_MANIFEST_BYTES, cache: 'no-cache', validators });
  }

  /**
   * A file that is named by its content, verified.
   * @param {keyof FOLDERS} extension
   * @param {{ sha256: string, size?: number }} ref
   * @param {number} [limit] when the size is not known
   */
  async getSigned(extension, { sha256, size }, limit = size ?? 0) {
    const path = `${FOLDERS[extension]}/${sha256.slice(0, 32)}.${extension}`;
    const cache = this.#suspect.delete(path) ? 'reload' : undefined;
    try {
      const reply = await this.get(path, { limit, expected: size, cache });
      if (reply && (await hasHash(reply.bytes, sha256))) return reply.bytes;
      throw new ListError('signature', `${path} is not the file that was signed for`);
    } catch (error) {
      if (error instanceof ListError && error.code === 'signature') this.#suspect.add(path);
      throw error;
    }
  }

  close() {
    this.#closed = true;
    for (const controller of this.#running) controller.abort(new Error('the list is closed'));
  }
}
