// A live list: the filter answers most checks here, and buckets settle the rest.
import { folderCache } from '#platform';
import { failureOf, ListError } from '../errors.js';
import { INVALID, listedForm, NO_MATCH, TOO_LONG } from '../match/sieve.js';
import { arrayOf, canonicalize, textOf } from '../match/url.js';
import { Backoff } from './backoff.js';
import { checkKey, parseLink } from './link.js';
import { Source } from './source.js';
import { Updater } from './updater.js';

const CONFIRMING_AT_ONCE = 64;

/**
 * @typedef {object} OpenOptions
 * @property {string} [key] the list's public key, when the link has none
 * @property {string} [cacheDir] a folder that keeps the list between runs (Node.js)
 * @property {import('./cache.js').Cache} [cache] other storage for the same
 * @property {number} [timeoutMs] for each request, and again for each 512 KiB; 10,000 by default
 * @property {typeof fetch} [fetch]
 * @property {boolean} [autoUpdate] false leaves all polling to `update()`
 * @property {(error: unknown) => void} [onError] told when an automatic update fails
 */

/**
 * @typedef {object} CheckOptions
 * @property {readonly string[]} [ignore] entries to disregard
 * @property {boolean} [retry] ask the list's host even if it has just failed
 */

/**
 * @typedef {object} Result
 * @property {string} url
 * @property {'clean' | 'listed' | 'unconfirmed' | 'invalid'} verdict
 * @property {string} [entry] the entry that covers a listed URL
 * @property {import('./confirmer.js').Category} [category]
 * @property {string[]} [feeds]
 * @property {string} [since] YYYY-MM-DD
 * @property {string} [cause] why it is unconfirmed
 * @property {import('../errors.js').Failure} [failure] the same, for programs
 */

/**
 * @typedef {import('../match/sieve.js').Probe & { bucket?: number, asked?: number[], listed?: boolean }} Step
 */

/**
 * The result where the filter alone decides.
 * @param {string} url
 * @param {number} match
 * @returns {Result | undefined}
 */
function resultOf(url, match) {
  if (match === NO_MATCH) return { url, verdict: 'clean' };
  return match === INVALID || match === TOO_LONG ? { url, verdict: 'invalid' } : undefined;
}

export class List {
  #updater;
  /** @type {Promise<unknown> | undefined} */
  #catchingUp;
  /** Updates that a missing file prompted, and that brought nothing newer. */
  #fruitless = new Backoff(500, 60_000);

  /**
   * Use `open`.
   * @param {Updater} updater
   */
  constructor(updater) {
    this.#updater = updater;
  }

  /**
   * False means that the URL is not listed. Nothing is sent.
   * @param {string | URL} url
   */
  mayMatch(url) {
    return this.#updater.current.sieve.mayMatch(url);
  }

  /**
   * @param {Iterable<string | URL>} urls
   * @returns {Uint8Array} 1 or 0 for each
   */
  mayMatchMany(urls) {
    return this.#updater.current.sieve.mayMatchMany(urls);
  }

  /**
   * The entries that the filter says may cover a URL, the broadest first. Nothing is sent.
   * One that matches in any letter case ends in `#`.
   * @param {string | URL} url
   */
  candidates(url) {
    const probes = this.#updater.current.sieve.probes(url, false);
    return [...new Set(probes.map(listedForm))];
  }

  /**
   * A fault of the network or the list's host gives `unconfirmed`, never a rejection.
   * @param {string | URL} url
   * @param {CheckOptions} [options]
   * @returns {Promise<Result>}
   */
  async check(url, options) {
    const text = textOf(url);
    return resultOf(text, this.#updater.current.sieve.match(text)) ?? this.#confirm(text, options);
  }

  /**
   * @param {Iterable<string | URL>} urls
   * @param {CheckOptions} [options]
   * @returns {Promise<Result[]>} in the same order
   */
  async checkMany(urls, options) {
    const texts = arrayOf(urls).map(textOf);
    const matches = this.#updater.current.sieve.matchMany(texts);
    const results = texts.map((text, i) => resultOf(text, matches[i]));
    const hits = [];
    for (let i = 0; i < results.length; i++) if (!results[i]) hits.push(i);
    const waiting = hits.values();
    // They share one iterator. A promise for every hit at once would keep the collector busy.
    const confirmSome = async () => {
      for (const i of waiting) results[i] = await this.#confirm(texts[i], options);
    };
    await Promise.all(
      Array.from({ length: Math.min(hits.length, CONFIRMING_AT_ONCE) }, confirmSome),
    );
    return /** @type {Result[]} */ (results);
  }

  /**
   * A check with its working shown.
   * @param {string | URL} url
   * @returns {Promise<{ result: Result, canonical: string | null, steps: Step[] }>}
   */
  async explain(url) {
    const result = await this.check(url, { retry: true });
    const { sieve, confirmer } = this.#updater.current;
    const steps = sieve.probes(url, true).map(async (probe) => {
      if (!probe.hit || probe.kind === 'marker' || result.verdict === 'unconfirmed') return probe;
      return confirmer.confirm(probe, false).then(
        ({ bucket, asked, reason }) => ({ ...probe, bucket, asked, listed: Boolean(reason) }),
        () => probe,
      );
    });
    return { result, canonical: canonicalize(url), steps: await Promise.all(steps) };
  }

  /**
   * Rejects with a ListError on failure, and keeps the last good version.
   * @returns {Promise<boolean>} whether a newer version was taken
   */
  update() {
    return this.#updater.update();
  }

  /**
   * The list's newest 50,000 whole hosts, for blockers that need names.
   * @returns {Promise<string[]>}
   */
  newestHosts() {
    return this.#updater.names.hosts(this.#updater.current.manifest);
  }

  /** The list's newest hosts and paths, as a large base that seldom changes and what has changed since. */
  newest() {
    return this.#updater.names.newest(this.#updater.current.manifest);
  }

  get info() {
    const { current, poll, key, lastError } = this.#updater;
    const { id, name, version, builtAt, staleAt, entries, contact, credits, filter } =
      current.manifest;
    return {
      id,
      name,
      version,
      builtAt,
      entries,
      stale: Date.now() > Date.parse(staleAt),
      staleAt,
      /** When the list's host last answered. */
      checkedAt: poll.checkedAt ? new Date(poll.checkedAt).toISOString() : builtAt,
      filterBytes: filter.size,
      contact,
      credits,
      key,
      lastError,
    };
  }

  /** Ends updates and requests. */
  close() {
    this.#updater.close();
  }

  /**
   * @param {string} url
   * @param {CheckOptions} [options]
   * @param {boolean} [mayCatchUp]
   * @returns {Promise<Result>}
   */
  async #confirm(url, { ignore = [], retry = false } = {}, mayCatchUp = true) {
    const { sieve, confirmer } = this.#updater.current;
    const failures = [];
    // One at a time: a listed host needs no question about its paths.
    for (const probe of sieve.probes(url, false)) {
      if (ignore.includes(probe.expression) || ignore.includes(listedForm(probe))) continue;
      try {
        const { reason } = await confirmer.confirm(probe, retry);
        if (reason) return { url, verdict: 'listed', entry: probe.expression, ...reason };
      } catch (error) {
        failures.push(error);
      }
    }
    if (!failures.length) return { url, verdict: 'clean' };
    if (mayCatchUp && failures.some((error) => error instanceof ListError && error.missing)) {
      if (sieve === this.#updater.current.sieve) await this.#catchUp(retry);
      if (sieve !== this.#updater.current.sieve)
        return this.#confirm(url, { ignore, retry }, false);
    }
    const failure = failureOf(failures[0]);
    return { url, verdict: 'unconfirmed', cause: failure.message, failure };
  }

  /**
   * The files of a version go a day after it is replaced.
   * @param {boolean} retry
   */
  #catchUp(retry) {
    if (!retry && this.#fruitless.wait) return undefined;
    const startedAt = performance.now();
    this.#catchingUp ??= this.update()
      .catch(() => false)
      .then((isNewer) => {
        this.#catchingUp = undefined;
        return isNewer ? this.#fruitless.succeed() : this.#fruitless.fail(undefined, startedAt);
      });
    return this.#catchingUp;
  }
}

/**
 * Opens a list by its link, `https://host/path/#key=KEY`, or by its folder.
 * @param {string | URL} link
 * @param {OpenOptions} [options]
 */
export async function open(link, options = {}) {
  const { cacheDir, timeoutMs = 10_000, autoUpdate = true, onError = () => {} } = options;
  if (!(typeof timeoutMs === 'number' && timeoutMs > 0)) {
    throw new RangeError('timeoutMs is a positive number of milliseconds');
  }
  const { place, key: givenKey } = parseLink(link, options.key);
  const source = new Source(place, { timeoutMs, fetch: options.fetch });
  const keyFile = givenKey ? undefined : await source.get('key.pub', { limit: 1024 });
  const key = givenKey ?? checkKey(new TextDecoder().decode(keyFile?.bytes).trim());
  const cache =
    options.cache ??
    (cacheDir && !source.isLocal ? folderCache(cacheDir, `${place} ${key}`) : undefined);
  const updater = new Updater(source, key, cache, onError);
  await updater.start(autoUpdate);
  return new List(updater);
}
