// Settles the filter's hits against the buckets of one version. Only files are asked for: the
// comparison happens here.
import { ListError } from '../errors.js';
import { inParallel } from '../in-parallel.js';
import { BucketIndex, bucketNumberOf, MAX_BUCKET_BYTES } from './buckets.js';
import { Downloads } from './downloads.js';

const FILLING_AT_ONCE = 16;

/**
 * @typedef {import('./buckets.js').Bucket} Bucket
 * @typedef {object} Asking
 * @property {boolean} retry whether to ask the host even if it has just failed
 * @property {() => void} [onAsked] told when a request is sent for it
 */

export class Confirmer {
  #source;
  #shelf;
  #manifest;
  #mayFetch;
  #downloads = new Downloads();
  /** @type {BucketIndex | undefined} */
  #index;
  /** @type {Promise<void> | undefined} */
  #indexLoad;
  /** By number, those that answer with no request. @type {Map<number, Bucket>} */
  #ready = new Map();
  #evictionsSeen = 0;

  /**
   * @param {import('../list/source.js').Source} source
   * @param {import('./shelf.js').Shelf} shelf
   * @param {import('../list/manifest.js').Manifest} manifest
   * @param {boolean} mayFetch false when only `fill` may, and no check
   */
  constructor(source, shelf, manifest, mayFetch) {
    this.#source = source;
    this.#shelf = shelf;
    this.#manifest = manifest;
    this.#mayFetch = mayFetch;
  }

  /**
   * Rejects when no trustworthy answer comes.
   * @param {Uint8Array} digest of an entry
   * @param {Asking} asking
   * @returns {Promise<import('./buckets.js').Reason | undefined>} undefined for a false hit
   */
  async confirm(digest, asking) {
    const index = this.#index ?? (await this.#openIndex(asking));
    const number = bucketNumberOf(digest, index.bits);
    const bucket = this.#ready.get(number) ?? (await this.#openBucket(index, number, asking));
    return bucket.find(digest, index.feeds);
  }

  /**
   * Where an entry was looked for, once `confirm` has answered.
   * @param {Uint8Array} digest
   */
  placeOf(digest) {
    const index = /** @type {BucketIndex} */ (this.#index);
    const bucket = bucketNumberOf(digest, index.bits);
    return { bucket, asked: this.#groupOf(index, bucket) };
  }

  async loadIndex() {
    return (await this.#cachedIndex()) ?? this.#fetchIndex();
  }

  /** Gets every bucket that is not here yet. What is asked for depends on no check. */
  async fill() {
    const index = await this.loadIndex();
    if (this.#ready.size === index.count) return;
    const numbers = Array.from({ length: index.count }, (_, number) => number);
    // The cache comes first, so that a request that fails leaves all of it in use.
    await inParallel(numbers, FILLING_AT_ONCE, (number) => this.#shelf.load(index.bits, number));
    await inParallel(numbers, FILLING_AT_ONCE, async (number) => {
      const held = this.#ready.get(number) ?? this.#shelf.get(index, number);
      this.#ready.set(number, held ?? (await this.#fetchBucket(index, number)));
    });
  }

  /**
   * @param {BucketIndex} index
   * @param {number} number
   */
  #groupOf(index, number) {
    // A folder on this machine needs no decoys.
    return this.#source.isLocal ? [number] : index.groupOf(number);
  }

  /**
   * @param {number} number
   * @param {Bucket} bucket
   */
  #keepReady(number, bucket) {
    // What the shelf has dropped must not live on here.
    if (this.#evictionsSeen !== this.#shelf.evictions) this.#ready.clear();
    this.#evictionsSeen = this.#shelf.evictions;
    this.#ready.set(number, bucket);
  }

  /** @param {Asking} asking */
  async #openIndex(asking) {
    const cached = await this.#cachedIndex();
    return cached ?? this.#download('index', () => [this.#fetchIndex()], 0, asking);
  }

  /**
   * @param {BucketIndex} index
   * @param {number} number
   * @param {Asking} asking
   */
  async #openBucket(index, number, asking) {
    const group = this.#groupOf(index, number);
    await Promise.all(group.map((each) => this.#shelf.load(index.bits, each)));
    const held = this.#shelf.get(index, number);
    // Only a whole group spares the request. Otherwise a request, or its absence, would tell the
    // host which of the buckets was wanted.
    if (held && group.every((each) => this.#shelf.get(index, each))) {
      this.#keepReady(number, held);
      return held;
    }
    const start = () => group.map((each) => this.#fetchBucket(index, each));
    const download = this.#download(`${group[0]}`, start, number - group[0], asking);
    if (!held) return download;
    // Only a decoy is lacking, so the answer need not wait. The backoff counts a failure.
    download.catch(() => {});
    return held;
  }

  /**
   * @template T
   * @param {string} name
   * @param {() => Promise<T>[]} start
   * @param {number} wanted which of those files
   * @param {Asking} asking
   * @returns {Promise<T>}
   */
  async #download(name, start, wanted, { retry, onAsked }) {
    if (!this.#mayFetch) {
      throw new ListError('network', "some of the list's buckets have not come from its host yet");
    }
    const ask = () => {
      if (!this.#source.isLocal) onAsked?.();
      return start();
    };
    return (await this.#downloads.get(name, ask, retry))[wanted];
  }

  async #cachedIndex() {
    this.#indexLoad ??= this.#shelf.records
      ?.loadSigned('index', this.#manifest.index)
      .then((bytes) => {
        if (bytes) this.#index ??= new BucketIndex(bytes);
      });
    await this.#indexLoad;
    return this.#index;
  }

  async #fetchIndex() {
    const bytes = await this.#source.getSigned('index', this.#manifest.index);
    this.#index ??= new BucketIndex(bytes);
    await this.#shelf.records?.save('index', bytes);
    return this.#index;
  }

  /**
   * @param {BucketIndex} index
   * @param {number} number
   */
  async #fetchBucket(index, number) {
    const ref = { sha256: index.hashOf(number) };
    const bytes = await this.#source.getSigned('bucket', ref, MAX_BUCKET_BYTES);
    return this.#shelf.put(bytes, index, number, this.#manifest.version);
  }
}
