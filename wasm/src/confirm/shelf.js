// The buckets that a list has seen, each in the last version seen. They outlast that version: most
// are unchanged in the next, and the others still tell what was listed while the host is down.
import { hasHash } from '../list/manifest.js';
import { Bucket, bucketNumberOf, MAX_BITS } from './buckets.js';

/**
 * @typedef {{ hash: string, version: number, feeds: string[] }} Origin
 * @typedef {Origin & { bucket: Bucket }} Shelved
 */

/**
 * One number for a bucket's place, since a list that grows has more and other buckets.
 * @param {number} bits
 * @param {number} number
 */
const placeOf = (bits, number) => (1 << bits) + number;

export class Shelf {
  /** How often a bucket was dropped to save memory. */
  evictions = 0;
  /** By place, the oldest first. @type {Map<number, Shelved>} */
  #held = new Map();
  #bytesHeld = 0;
  /** The cache is read once for each place. @type {Map<number, Promise<void>>} */
  #loads = new Map();
  #mostBytes;

  /**
   * @param {import('../list/cache.js').Records | undefined} records without them, nothing is stored
   * @param {number} mostBytes in memory
   */
  constructor(records, mostBytes) {
    this.records = records;
    this.#mostBytes = mostBytes;
  }

  /**
   * @param {import('./buckets.js').BucketIndex} index
   * @param {number} number
   * @returns {Bucket | undefined} if the one that this index names is in memory
   */
  get(index, number) {
    const shelved = this.#held.get(placeOf(index.bits, number));
    return shelved?.hash === index.hashOf(number) ? shelved.bucket : undefined;
  }

  /**
   * @param {Uint8Array} bytes verified
   * @param {import('./buckets.js').BucketIndex} index
   * @param {number} number
   * @param {number} version
   */
  async put(bytes, index, number, version) {
    const place = placeOf(index.bits, number);
    const bucket = new Bucket(bytes, index.bits, number);
    const origin = { hash: index.hashOf(number), version, feeds: index.feeds };
    this.#hold(place, { ...origin, bucket });
    await this.records?.save(`bucket-${place}`, bytes, origin);
    return bucket;
  }

  /**
   * Brings a bucket from the cache into memory, if it is there.
   * @param {number} bits
   * @param {number} number
   */
  load(bits, number) {
    const place = placeOf(bits, number);
    const load = this.#loads.get(place) ?? this.#read(bits, number);
    this.#loads.set(place, load);
    return load;
  }

  /**
   * What the last bucket seen for this entry said of it, in whichever version.
   * @param {Uint8Array} digest
   */
  async recall(digest) {
    /** @type {Shelved | undefined} */
    let last;
    for (let bits = 0; bits <= MAX_BITS; bits++) {
      const number = bucketNumberOf(digest, bits);
      await this.load(bits, number);
      const shelved = this.#held.get(placeOf(bits, number));
      if (shelved && !(last && last.version > shelved.version)) last = shelved;
    }
    return last?.bucket.find(digest, last.feeds);
  }

  /**
   * @param {number} bits
   * @param {number} number
   */
  async #read(bits, number) {
    const place = placeOf(bits, number);
    const record = await this.records?.load(`bucket-${place}`);
    if (!record) return;
    const { hash, version, feeds } = record.note;
    if (!(await hasHash(record.payload, hash)) || this.#held.has(place)) return;
    try {
      this.#hold(place, { hash, version, feeds, bucket: new Bucket(record.payload, bits, number) });
    } catch {
      // It is another bucket under this one's name, and will be downloaded again.
    }
  }

  /**
   * @param {number} place
   * @param {Shelved} shelved
   */
  #hold(place, shelved) {
    this.#drop(place);
    this.#held.set(place, shelved);
    this.#bytesHeld += shelved.bucket.size;
    for (const oldest of this.#held.keys()) {
      if (this.#bytesHeld <= this.#mostBytes) break;
      this.#drop(oldest);
      this.#loads.delete(oldest);
      this.evictions++;
    }
  }

  /** @param {number} place */
  #drop(place) {
    this.#bytesHeld -= this.#held.get(place)?.bucket.size ?? 0;
    this.#held.delete(place);
  }
}
