// One list: its stored filter, its updates, and the false hits it has cleared.

import { open } from 'urlsieve';
import { saveSession, session } from '../navigation/session.js';
import { within } from '../navigation/time-limit.js';
import { listCache } from './list-cache.js';
import { loggedFetch } from './request-log.js';

// Firefox lets a held request go when the background idles out, after 30 seconds.
const LONGEST_CHECK_MS = 8000;

/** @type {import('urlsieve').Failure} */
const TOO_SLOW = { code: 'network', reason: 'timeout', message: 'the list’s server took too long' };

/**
 * @typedef {import('urlsieve').List} List
 * @typedef {import('urlsieve').Result} CheckResult
 * @typedef {{ message: string, code?: string, reason?: string, status?: number }} Failure
 */

/**
 * @param {any} error
 * @returns {Failure}
 */
export const failureOf = ({ message, code, reason, status }) => ({ message, code, reason, status });

/**
 * A candidate as a result names it, and as the user sees it.
 * @param {string} candidate
 */
export const shownForm = (candidate) => candidate.replace(/#$/, '');

export class Subscription {
  /** Missing until the first download. @type {List | undefined} */
  list;
  #mayFetch = false;
  /** A check can take a newer version too, and the next update must still tell of it. @type {number | undefined} */
  #versionTold;

  /** @param {string} link */
  constructor(link) {
    this.link = link;
  }

  /** Opens the stored copy, if there is a sound one. Navigations wait for this, so it stays offline. */
  async restore() {
    this.list = await this.#open().catch(() => undefined);
    this.#versionTold = this.list?.info.version;
    this.#mayFetch = true;
    return this;
  }

  /** @returns {Promise<boolean>} whether a new version was taken; a failure is kept in the session */
  async update() {
    try {
      await navigator.locks.request(this.link, () => this.download());
      // An update succeeds even if its files cannot be stored.
      session.failures[this.link] = this.list?.info.lastError;
    } catch (error) {
      session.failures[this.link] = failureOf(error);
    }
    const isNew = this.#versionTold !== this.list?.info.version;
    this.#versionTold = this.list?.info.version;
    await saveSession();
    return isNew;
  }

  /**
   * The entries that may cover a URL and that are still in question.
   * @param {string} url
   * @param {string[]} goneOn
   */
  suspectEntries(url, goneOn) {
    if (!this.list?.mayMatch(url)) return [];
    const { version } = this.list.info;
    return this.list
      .candidates(url)
      .filter((entry) => !goneOn.includes(shownForm(entry)) && this.clearedIn(entry) !== version);
  }

  /**
   * @param {string} entry
   * @returns {number | undefined} the last version in which it proved a false hit
   */
  clearedIn(entry) {
    return session.falseHits[this.link]?.[entry];
  }

  /**
   * @param {string} url
   * @param {{ goneOn: string[], retry: boolean }} options
   * @returns {Promise<CheckResult>}
   */
  async check(url, { goneOn, retry }) {
    const suspects = this.suspectEntries(url, goneOn);
    if (!this.list || suspects.length === 0) return { url, verdict: 'clean' };

    const { version } = this.list.info;
    const ignore = this.list.candidates(url).filter((entry) => !suspects.includes(entry));
    const result = await within(LONGEST_CHECK_MS, this.list.check(url, { ignore, retry }));
    if (!result) return { url, verdict: 'unconfirmed', cause: TOO_SLOW.message, failure: TOO_SLOW };
    if (result.verdict === 'clean') {
      session.falseHits[this.link] ??= {};
      for (const entry of suspects) session.falseHits[this.link][entry] = version;
      await saveSession();
    }
    return result;
  }

  async download() {
    if (this.list) await this.list.update();
    else this.list = await this.#open();
    return this.list;
  }

  #open() {
    return open(this.link, {
      cache: listCache(this.link),
      autoUpdate: false,
      fetch: (url, init) =>
        this.#mayFetch ? loggedFetch(String(url), init) : Promise.reject(new Error('not stored')),
    });
  }
}
