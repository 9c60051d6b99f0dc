// Keeps one list current: polls, verifies, catches up, stores, and swaps versions whole.

import { keepRunning, TIMERS_OUTLIVE_REQUESTS } from '#platform';
import { Confirmer } from '../confirm/confirmer.js';
import { Shelf } from '../confirm/shelf.js';
import { failureOf } from '../errors.js';
import { Sieve } from '../match/sieve.js';
import { Backoff } from './backoff.js';
import { Records } from './cache.js';
import { followFile } from './follow-file.js';
import { verifyManifest } from './manifest.js';
import { NameFiles } from './names.js';
import { successionOf } from './succession.js';

const POLL_INTERVAL = 5 * 60_000;
// Spreads out clients that started together.
const POLL_JITTER = 20_000;
// Enough for every bucket of ten million entries. Only those that checks need are fetched.
const MOST_BUCKET_BYTES = 256 * 1024 * 1024;

/**
 * @typedef {import('./cache.js').Stored & { confirmer: Confirmer }} Version
 * @typedef {import('./manifest.js').Manifest} Manifest
 */

export class Updater {
  /** Set by the time `start` resolves. A check keeps to the version that it began with. */
  current = /** @type {Version} */ (/** @type {unknown} */ (undefined));
  /** @type {import('./cache.js').Poll} */
  poll = { checkedAt: 0, validators: {} };
  /** Of the last update, or of the cache since then. @type {import('../errors.js').Failure | undefined} */
  lastError;
  #backoff = new Backoff(10_000, POLL_INTERVAL);
  /** Updates that a missing file prompted, and that brought nothing newer. */
  #fruitless = new Backoff(500, 60_000);
  /** @type {Promise<void> | undefined} */
  #catchingUp;
  #source;
  #complete;
  #dueAt = Infinity;
  #records;
  #isAutomatic = false;
  #onError;
  /** @type {Promise<boolean> | undefined} */
  #running;
  /** @type {Promise<boolean> | undefined} */
  #queued;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** @type {Version | undefined} */
  #saved;

  /**
   * @param {import('./source.js').Source} source
   * @param {string} key
   * @param {object} options
   * @param {import('./cache.js').Cache} [options.cache]
   * @param {boolean} options.storesBuckets in the cache
   * @param {boolean} options.complete takes a version only with all of its buckets
   * @param {(error: unknown) => void} options.onError for failures that no caller awaits
   */
  constructor(source, key, { cache, storesBuckets, complete, onError }) {
    this.#source = source;
    this.key = key;
    this.#complete = complete;
    this.#records = new Records(cache, (error) => this.#report(error));
    this.shelf = new Shelf(
      storesBuckets ? this.#records : undefined,
      complete ? Infinity : MOST_BUCKET_BYTES,
    );
    this.names = new NameFiles(source, this.#records);
    this.#onError = onError;
  }

  /** @param {boolean} isAutomatic */
  async start(isAutomatic) {
    const stored = await this.#records.loadList(this.key);
    if (stored) {
      this.current = this.#withConfirmer(stored);
      this.#saved = this.current;
      this.poll = (await this.#records.loadPoll(stored.manifest)) ?? this.poll;
      // A short-lived program must be as current as one that has been running.
      const age = Date.now() - this.poll.checkedAt;
      const isDue = isAutomatic && !(age >= 0 && age < POLL_INTERVAL);
      if (isDue) await this.update().catch(this.#onError);
      await this.#fill(this.current).catch((error) => this.#report(error));
    } else {
      await this.update();
    }
    this.#isAutomatic = isAutomatic;
    this.#schedule();
  }

  /** The version to answer from. Where no timer can start a poll, this does. */
  use() {
    if (!TIMERS_OUTLIVE_REQUESTS && this.#isAutomatic && Date.now() >= this.#dueAt) {
      // A poll that has not ended by now was cut off with its request, and never will.
      this.#running = undefined;
      this.#queued = undefined;
      this.update().catch(this.#onError);
    }
    return this.current;
  }

  /**
   * A poll that is under way may have read the manifest before the caller's reason arose, so later
   * callers share the one after it.
   * @returns {Promise<boolean>}
   */
  update() {
    if (this.#running) {
      this.#queued ??= this.#running
        .catch(() => false)
        .then(async (wasNewer) => {
          this.#queued = undefined;
          return (await this.update()) || wasNewer;
        });
      return this.#queued;
    }
    this.#dueAt = Date.now() + POLL_INTERVAL;
    this.#running = this.#pollAndReschedule();
    keepRunning(this.#running);
    return this.#running;
  }

  /**
   * For a caller that found a file missing: those of a version go some time after it is replaced.
   * @param {Manifest} manifest that names the file
   * @param {boolean} retry
   * @returns {Promise<boolean>} whether another version is current now
   */
  async moveOnFrom({ version }, retry) {
    if (version === this.current.manifest.version && (retry || !this.#fruitless.wait)) {
      this.#catchingUp ??= this.#catchUp();
      await this.#catchingUp;
    }
    return version !== this.current.manifest.version;
  }

  close() {
    this.#isAutomatic = false;
    this.#schedule();
    this.#source.close();
  }

  async #catchUp() {
    const startedAt = performance.now();
    const isNewer = await this.update().catch(() => false);
    this.#catchingUp = undefined;
    if (isNewer) this.#fruitless.succeed();
    else this.#fruitless.fail(undefined, startedAt);
  }

  async #pollAndReschedule() {
    const startedAt = performance.now();
    try {
      const isNewer = await this.#pollOnce();
      this.#backoff.succeed();
      this.lastError = undefined;
      await this.#save();
      return isNewer;
    } catch (error) {
      this.#backoff.fail(error, startedAt);
      this.lastError = failureOf(error);
      throw error;
    } finally {
      this.#running = undefined;
      this.#schedule();
    }
  }

  async #pollOnce() {
    /** @type {Version | undefined} */
    const held = this.current;
    const checkedAt = Date.now();
    const reply = await this.#source.getManifest(this.poll.validators);
    if (reply) {
      const manifest = await verifyManifest(reply.bytes, this.key);
      const succession = held ? successionOf(manifest, held.manifest) : 'newer';
      if (succession === 'newer') {
        const sieve = await this.#filterOf(manifest, held);
        const next = this.#withConfirmer({ manifest, signed: reply.bytes, sieve });
        await this.#fill(next);
        this.current = next;
      } else if (succession === 'renewed') {
        this.current = { ...held, manifest, signed: reply.bytes };
      }
    }
    await this.#fill(this.current);
    this.poll = { checkedAt, validators: (reply ?? this.poll).validators };
    return this.current.manifest.version !== held?.manifest.version;
  }

  /**
   * @param {Manifest} manifest
   * @param {Version | undefined} held
   */
  async #filterOf({ filter }, held) {
    const from = held && {
      version: held.manifest.version,
      get bytes() {
        return held.sieve.bytes;
      },
    };
    const isSame = from && filter.sha256 === held.manifest.filter.sha256;
    return Sieve.from(isSame ? from.bytes : await followFile(this.#source, 'sieve', filter, from));
  }

  /** @param {import('./cache.js').Stored} stored */
  #withConfirmer(stored) {
    const confirmer = new Confirmer(this.#source, this.shelf, stored.manifest, !this.#complete);
    return { ...stored, confirmer };
  }

  /** @param {Version} version */
  async #fill({ confirmer }) {
    if (this.#complete) await confirmer.fill();
  }

  /** @param {unknown} error */
  #report(error) {
    this.lastError = failureOf(error);
    this.#onError(error);
  }

  async #save() {
    const { current } = this;
    this.#records.reportAnew();
    if (this.#saved !== current && !(await this.#records.saveList(current))) return;
    this.#saved = current;
    await this.#records.savePoll(current.manifest, this.poll);
  }

  #schedule() {
    clearTimeout(this.#timer);
    if (!this.#isAutomatic) return;
    const due = this.poll.checkedAt + POLL_INTERVAL - Math.random() * POLL_JITTER - Date.now();
    const delay = this.#backoff.failures ? this.#backoff.wait : Math.min(due, POLL_INTERVAL);
    this.#dueAt = Date.now() + delay;
    if (!TIMERS_OUTLIVE_REQUESTS) return;
    this.#timer = setTimeout(() => this.update().catch(this.#onError), Math.max(delay, 0));
    // Browsers have nothing to unreference.
    this.#timer.unref?.();
  }
}
