// Several lists as one. Each keeps its own version, and the first that lists a URL gives the result.
import { readCheckOptions, textsOf } from './arguments.js';
import { oneForEachPlace } from './scan.js';

/**
 * @typedef {import('./list.js').List} List
 * @typedef {import('./list.js').Result} Result
 * @typedef {import('./arguments.js').CheckOptions} CheckOptions
 * @typedef {import('./names.js').Names} Names
 * @typedef {{ list: List, named: (error: unknown) => unknown }} Member
 */

const WEIGHTS = { clean: 0, invalid: 0, unconfirmed: 1, listed: 2 };

/**
 * @param {Result | undefined} earlier from the lists before
 * @param {Result} result
 * @param {List} list
 */
function weightier(earlier, result, list) {
  if (earlier && WEIGHTS[earlier.verdict] >= WEIGHTS[result.verdict]) return earlier;
  if (WEIGHTS[result.verdict]) result.list = list.info.name;
  return result;
}

/** @param {string[][]} arrays */
const sortedUnion = (arrays) => [...new Set(arrays.flat())].sort();

/**
 * @param {Names[]} all
 * @returns {Names}
 */
const unionOf = (all) => ({
  hosts: sortedUnion(all.map(({ hosts }) => hosts)),
  paths: sortedUnion(all.map(({ paths }) => paths)),
});

/**
 * @param {Names} names
 * @param {Names} others
 * @returns {Names}
 */
function without({ hosts, paths }, others) {
  const gone = new Set([...others.hosts, ...others.paths]);
  const stays = (/** @type {string} */ name) => !gone.has(name);
  return { hosts: hosts.filter(stays), paths: paths.filter(stays) };
}

/** @implements {List} */
export class SeveralLists {
  #members;
  #lists;

  /** @param {Member[]} members */
  constructor(members) {
    this.#members = members;
    this.#lists = members.map(({ list }) => list);
  }

  /** @param {string | URL} url */
  mayMatch(url) {
    return this.#lists.some((list) => list.mayMatch(url));
  }

  /** @param {Iterable<string | URL>} urls */
  mayMatchMany(urls) {
    const texts = textsOf(urls);
    const answers = new Uint8Array(texts.length);
    for (const list of this.#lists) {
      const matches = list.mayMatchMany(texts);
      for (let i = 0; i < answers.length; i++) answers[i] |= matches[i];
    }
    return answers;
  }

  /** @param {string | URL} url */
  candidates(url) {
    return [...new Set(this.#lists.flatMap((list) => list.candidates(url)))];
  }

  /**
   * @param {string | URL} url
   * @param {CheckOptions} [options]
   */
  async check(url, options) {
    const [text] = textsOf([url]);
    const settings = readCheckOptions(options);
    let result;
    for (const list of this.#lists) {
      result = weightier(result, await list.check(text, settings), list);
      if (result.verdict === 'listed') break;
    }
    return /** @type {Result} */ (result);
  }

  /**
   * @param {Iterable<string | URL>} urls
   * @param {CheckOptions} [options]
   */
  async checkMany(urls, options) {
    const texts = textsOf(urls);
    const settings = readCheckOptions(options);
    /** @type {Result[]} */
    const results = new Array(texts.length);
    // What one list has listed needs no question to the next one's host.
    let open = texts.map((_, i) => i);
    for (const list of this.#lists) {
      const answers = await list.checkMany(
        open.map((i) => texts[i]),
        settings,
      );
      for (const [at, i] of open.entries()) results[i] = weightier(results[i], answers[at], list);
      open = open.filter((i) => results[i].verdict !== 'listed');
    }
    return results;
  }

  /**
   * @param {string} text
   * @param {import('./arguments.js').ScanOptions} [options]
   */
  async scan(text, options) {
    const settings = { ...readCheckOptions(options), addresses: options?.addresses };
    const found = await Promise.all(this.#lists.map((list) => list.scan(text, settings)));
    for (const [i, results] of found.entries()) {
      const name = results.length ? this.#lists[i].info.name : '';
      for (const result of results) result.list = name;
    }
    return oneForEachPlace(found.flat());
  }

  /** @param {string | URL} url */
  async explain(url) {
    const all = await Promise.all(this.#lists.map((list) => list.explain(url)));
    let result;
    for (const [i, each] of all.entries()) result = weightier(result, each.result, this.#lists[i]);
    const names = this.#lists.map(({ info }) => info.name);
    return {
      result: /** @type {Result} */ (result),
      canonical: all[0].canonical,
      steps: all.flatMap(({ steps }, i) => steps.map((step) => ({ ...step, list: names[i] }))),
      askedHost: all.some(({ askedHost }) => askedHost),
    };
  }

  async update() {
    return (await this.#fromEach((list) => list.update())).includes(true);
  }

  async newestHosts() {
    return sortedUnion(await this.#fromEach((list) => list.newestHosts()));
  }

  async newest() {
    const all = await this.#fromEach((list) => list.newest());
    const loadBases = () => Promise.all(all.map(({ loadBase }) => loadBase()));
    const added = unionOf(all.map((each) => each.added));
    let removed = without(unionOf(all.map((each) => each.removed)), added);
    if (removed.hosts.length || removed.paths.length) {
      // What one list has dropped may still be in another's base.
      const kept = (await loadBases()).map((base, i) => without(base, all[i].removed));
      removed = without(removed, unionOf(kept));
    }
    const baseId = all.map((each) => each.baseId).join('+');
    return { baseId, loadBase: async () => unionOf(await loadBases()), added, removed };
  }

  /** Sums, and otherwise the worst of each field, so that watching `stale` still tells all. */
  get info() {
    const lists = this.#lists.map(({ info }) => info);
    /** @param {'builtAt' | 'staleAt' | 'checkedAt'} field */
    const earliest = (field) => lists.map((info) => info[field]).sort()[0];
    /** @param {'id' | 'name' | 'contact' | 'key'} field */
    const joined = (field) => lists.flatMap((info) => info[field] || []).join(', ');
    /** @param {'entries' | 'filterBytes' | 'version'} field */
    const sum = (field) => lists.reduce((total, info) => total + info[field], 0);
    return {
      id: joined('id'),
      name: joined('name'),
      version: sum('version'),
      builtAt: earliest('builtAt'),
      entries: sum('entries'),
      stale: lists.some(({ stale }) => stale),
      staleAt: earliest('staleAt'),
      checkedAt: earliest('checkedAt'),
      filterBytes: sum('filterBytes'),
      contact: joined('contact'),
      credits: Object.fromEntries(lists.flatMap(({ credits }) => Object.entries(credits ?? {}))),
      key: joined('key'),
      lastError: lists.find(({ lastError }) => lastError)?.lastError,
      lists,
    };
  }

  close() {
    for (const list of this.#lists) list.close();
  }

  /**
   * Every list has its turn before the first failure is thrown.
   * @template T
   * @param {(list: List) => Promise<T>} ask
   */
  async #fromEach(ask) {
    const outcomes = await Promise.allSettled(this.#lists.map(ask));
    return outcomes.map((outcome, i) => {
      if (outcome.status === 'rejected') throw this.#members[i].named(outcome.reason);
      return outcome.value;
    });
  }
}
