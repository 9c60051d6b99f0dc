// Settles the filter's hits against the buckets of one version. Only files are asked for: the
// comparison happens here.
import { sha256 } from '#platform';
import { ListError } from '../errors.js';
import { listedForm } from '../match/sieve.js';
import { Downloads } from './downloads.js';
import { toHex } from './manifest.js';

const DIGEST_BYTES = 16;
const MAX_BUCKET_BYTES = 4 * 1024 * 1024;
const ABSENT = -1;
const DAY = 86_400_000;

/** Formatting a date costs more than finding the entry. @type {Map<number, string>} */
const dates = new Map();

/** @param {number} day since 1970, below 65,536 */
function dateOf(day) {
  const date = dates.get(day) ?? new Date(day * DAY).toISOString().slice(0, 10);
  dates.set(day, date);
  return date;
}

/**
 * @typedef {'phishing' | 'malware' | 'scam' | 'other'} Category
 * @typedef {{ category: Category, feeds: string[], since: string }} Reason
 * @typedef {{ bucket: number, asked: number[], reason: Reason | undefined }} Confirmation
 */

export class Confirmer {
  #core;
  #source;
  #index;
  #hasIndex = false;
  #downloads = new Downloads();

  /**
   * @param {import('../boundary/core.js').Core} core
   * @param {import('./source.js').Source} source
   * @param {import('./manifest.js').FileRef} index
   */
  constructor(core, source, index) {
    this.#core = core;
    this.#source = source;
    this.#index = index;
  }

  /**
   * Rejects when no trustworthy answer comes.
   * @param {import('../match/sieve.js').Probe} probe
   * @param {boolean} retry
   * @returns {Promise<Confirmation>}
   */
  async confirm(probe, retry) {
    const digest = await sha256(listedForm(probe));
    if (!this.#hasIndex) await this.#openIndex(retry);
    const core = this.#core;
    core.write(digest);
    const bucket = core.exports.bucket_of(core.input);
    const first = core.exports.bucket_group(bucket);
    const digests = core.output().slice();
    // A folder on this machine needs no decoys.
    const asked = this.#source.isLocal
      ? [bucket]
      : Array.from({ length: digests.length / DIGEST_BYTES }, (_, i) => first + i);
    const start = () =>
      asked.map((number) => {
        const offset = (number - first) * DIGEST_BYTES;
        const ref = { sha256: toHex(digests.subarray(offset, offset + DIGEST_BYTES)) };
        return this.#source.getSigned('bucket', ref, MAX_BUCKET_BYTES);
      });
    const bytes = await this.#downloads.get(`${asked[0]}`, bucket - asked[0], start, retry);
    return { bucket, asked, reason: this.#find(digest, bytes) };
  }

  /** @param {boolean} retry */
  async #openIndex(retry) {
    const start = () => [this.#source.getSigned('index', this.#index)];
    const bytes = await this.#downloads.get('index', 0, start, retry);
    if (this.#hasIndex) return;
    const core = this.#core;
    const address = core.copyIn(bytes);
    const wrong = core.exports.index_open(address, bytes.length);
    if (wrong) {
      core.exports.release(address);
      throw new ListError('format', core.readCString(wrong));
    }
    this.#hasIndex = true;
  }

  /**
   * @param {Uint8Array} digest
   * @param {Uint8Array} bucket
   * @returns {Reason | undefined}
   */
  #find(digest, bucket) {
    const core = this.#core;
    core.reserveInput(digest.length + bucket.length);
    core.write(digest);
    core.bytes.set(bucket, core.input + digest.length);
    const day = core.exports.bucket_find(core.input, core.input + digest.length, bucket.length);
    if (day === ABSENT) return undefined;
    if (day < 0) throw new ListError('format', 'a bucket is malformed');
    const [category, ...feeds] = core.outputText().split('\n');
    return { category: /** @type {Category} */ (category), feeds, since: dateOf(day) };
  }
}
