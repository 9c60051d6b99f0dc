// Where a list's files come from: a web server, or a folder on this machine.
import { openFolder } from '#platform';
import { ListError } from '../errors.js';
import { overHttp } from './http.js';
import { hasHash, MAX_MANIFEST_BYTES } from './manifest.js';

const FOLDERS = {
  sieve: 'filters',
  delta: 'deltas',
  index: 'indexes',
  bucket: 'buckets',
  txt: 'hosts',
  gz: 'newest',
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

const closedError = () => new ListError('network', 'the list is closed', { reason: 'closed' });

export class Source {
  #get;
  #closed = false;
  /** @type {Set<AbortController>} */
  #running = new Set();
  /** Files that came wrong, and may sit so in a browser's cache. @type {Set<string>} */
  #suspect = new Set();

  /**
   * @param {URL | string} place a web address that ends in '/', or a folder
   * @param {import('./http.js').HttpOptions} options
   */
  constructor(place, options) {
    this.isLocal = typeof place === 'string';
    this.#get =
      typeof place === 'string' ? openFolder(place) : overHttp(place, options, this.#running);
  }

  /** @type {Getter} */
  async get(path, request) {
    if (this.#closed) throw closedError();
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
      const message = `${path} is not the file that was signed for`;
      throw new ListError('signature', message, { reason: 'damaged' });
    } catch (error) {
      if (error instanceof ListError && ['damaged', 'webPage'].includes(error.reason)) {
        this.#suspect.add(path);
      }
      throw error;
    }
  }

  close() {
    this.#closed = true;
    for (const controller of this.#running) controller.abort(closedError());
  }
}
