// Keeps one list current: polls, verifies, catches up, stores, and swaps versions whole.

import { failureOf, ListError } from '../errors.js';
import { Sieve } from '../match/sieve.js';
import { Backoff } from './backoff.js';
import { Records } from './cache.js';
import { Confirmer } from './confirmer.js';
import { catchUp } from './follow-file.js';
import { verifyManifest } from './manifest.js';
import { NameFiles } from './names.js';

const POLL_INTERVAL = 5 * 60_000;
// Spreads out clients that started together.
const POLL_JITTER = 20_000;

/**
 * @typedef {import('./cache.js').Stored & { confirmer: Confirmer }} Version
 * @typedef {import('./manifest.js').Manifest} Manifest
 */

/**
 * @param {Manifest} offered
 * @param {Manifest} held
 */
function refuseUnlessSuccessor(offered, held) {
  if (offered.id !== held.id) {
    throw new ListError(
      'refused',
      `the host now serves another list, ${JSON.stringify(offered.id)}`,
    );
  }
  if (offered.version < held.version) {
    throw new ListError(
      'refused',
      `the host serves version ${offered.version}, older than ${held.version}`,
    );
  }
}

export class Updater {
  /** Set by the time `start` resolves. A check keeps to the version that it began with. */
  current = /** @type {Version} */ (/** @type {unknown} */ (undefined));
  /** @type {import('./cache.js').Poll} */
  poll = { checkedAt: 0, validators: {} };
  backoff = new Backoff(10_000, POLL_INTERVAL);
  /** Of the last update, or of the cache since then. @type {import('../errors.js').Failure | undefined} */
  lastError;
  #source;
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
   * @param {import('./cache.js').Cache | undefined} cache
   * @param {(error: unknown) => void} onError for failures that no caller awaits
   */
  constructor(source, key, cache, onError) {
    this.#source = source;
    this.key = key;
    this.#records = new Records(cache, (error) => {
      this.lastError = error.toJSON();
      onError(error);
    });
    this.names = new NameFiles(source, this.#records);
    this.#onError = onError;
  }

  /** @param {boolean} isAutomatic */
  async start(isAutomatic) {
    const stored = await this.#records.loadList(this.key);
    if (stored) {
      this.#saved = this.#take(stored);
      this.poll = (await this.#records.loadPoll(stored.manifest)) ?? this.poll;
      // A short-lived program must be as current as one that has been running.
      const age = Date.now() - this.poll.checkedAt;
      if (isAutomatic && !(age >= 0 && age < POLL_INTERVAL))
        await this.update().catch(this.#onError);
    } else {
      await this.update();
    }
    this.#isAutomatic = isAutomatic;
    this.#schedule();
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
    this.#running = this.#pollAndReschedule();
    return this.#running;
  }

  close() {
    this.#isAutomatic = false;
    clearTimeout(this.#timer);
    this.#source.close();
  }

  async #pollAndReschedule() {
    const startedAt = performance.now();
    try {
      const isNewer = await this.#pollOnce();
      this.backoff.succeed();
      this.lastError = undefined;
      await this.#save();
      return isNewer;
    } catch (error) {
      this.backoff.fail(error, startedAt);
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
      if (held) refuseUnlessSuccessor(manifest, held.manifest);
      if (!held || manifest.version > held.manifest.version) {
        this.#take({ manifest, signed: reply.bytes, sieve: await this.#filterOf(manifest, held) });
      } else if (
        manifest.builtAt > held.manifest.builtAt &&
        manifest.filter.sha256 === held.manifest.filter.sha256
      ) {
        this.current = { ...held, manifest, signed: reply.bytes };
      }
    }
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
    return Sieve.from(isSame ? from.bytes : await catchUp(this.#source, 'sieve', filter, from));
  }

  /** @param {import('./cache.js').Stored} stored */
  #take(stored) {
    const confirmer = new Confirmer(stored.sieve.core, this.#source, stored.manifest.index);
    this.current = { ...stored, confirmer };
    return this.current;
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
    const delay = this.backoff.failures ? this.backoff.wait : Math.min(due, POLL_INTERVAL);
    this.#timer = setTimeout(() => this.update().catch(this.#onError), Math.max(delay, 0));
    // Browsers have nothing to unreference.
    this.#timer.unref?.();
  }
}
