// The user's settings and the administrator's policy, merged into what applies.

import { EntrySet, normalizeLink } from 'urlsieve';
import { loadModule } from './module-file.js';
import { readSites } from './typed-text.js';

const FORMAT = 1;

/**
 * @typedef {{ lists: string[], allowedSites: string[], blockedSites: string[] }} Choices
 * @typedef {'policy' | 'builtIn' | 'user'} Source
 * @typedef {{ verdict: 'allowed' | 'blocked', source: Source, sites: EntrySet }} SiteRule
 * @typedef {Awaited<ReturnType<typeof loadSettings>>} Settings
 */

/** @param {string} builtInLink empty when no list is built in */
export async function loadSettings(builtInLink) {
  const [stored, managed] = await Promise.all([
    readStored(),
    // Firefox rejects when there is no policy.
    chrome.storage.managed.get(null).catch(() => /** @type {Record<string, unknown>} */ ({})),
    loadModule(),
  ]);
  const locked = managed.lockSettings === true;
  const mayGoOn = managed.preventGoingOn !== true;
  const policy = choicesIn(managed);
  const own = ownChoicesIn(locked ? {} : stored);
  const policySites = {
    blocked: readSites(policy.blockedSites),
    allowed: readSites(policy.allowedSites),
  };

  const lists = [
    ...linksFrom('policy', policy.lists),
    ...linksFrom('builtIn', builtInLink ? [builtInLink] : []),
    ...linksFrom('user', own.lists),
  ];
  return {
    /** Differs whenever the settings do. */
    summary: JSON.stringify([managed, own]),
    own,
    policySites,
    locked,
    mayGoOn,
    supportLink: typeof managed.supportLink === 'string' ? managed.supportLink : '',
    lists: lists.filter(
      ({ link }, i) => lists.findIndex((list) => isSameLink(list.link, link)) === i,
    ),
    /** The first that covers a URL decides. */
    siteRules: [
      ...siteRule('blocked', 'policy', policySites.blocked.sites),
      ...siteRule('allowed', 'policy', policySites.allowed.sites),
      ...siteRule('blocked', 'user', new EntrySet(own.blockedSites)),
      ...siteRule('allowed', 'user', new EntrySet(mayGoOn ? own.allowedSites : [])),
    ],
  };
}

/**
 * Fields that this release does not know are kept.
 * @param {(own: Choices) => Partial<Choices>} change
 */
export async function changeOwnSettings(change) {
  await navigator.locks.request('settings', async () => {
    const stored = await readStored();
    const settings = { format: FORMAT, ...stored, ...change(ownChoicesIn(stored)) };
    await chrome.storage.local.set({ settings });
  });
}

/**
 * A link keeps the spelling that it was stored in, since its files are stored under that.
 * @param {string} one
 * @param {string} other
 */
export function isSameLink(one, other) {
  try {
    return normalizeLink(one) === normalizeLink(other);
  } catch {
    return one === other;
  }
}

/** @returns {Promise<Record<string, unknown>>} */
async function readStored() {
  return Object((await chrome.storage.local.get('settings')).settings);
}

/**
 * Firefox checks no schema, so a policy can hold one text where a list of them belongs.
 * @param {Record<string, unknown>} record
 * @returns {Choices}
 */
function choicesIn(record) {
  /** @param {keyof Choices} name */
  const texts = (name) => [record[name] ?? []].flat().map(String);
  return {
    lists: texts('lists'),
    allowedSites: texts('allowedSites'),
    blockedSites: texts('blockedSites'),
  };
}

/**
 * Release 0.1 stored `site.example/*` as it was typed, and so it covered nothing.
 * @param {Record<string, unknown>} stored
 * @returns {Choices}
 */
function ownChoicesIn(stored) {
  const { lists, allowedSites, blockedSites } = choicesIn(stored);
  /** @param {string[]} entries */
  const mended = (entries) => [...new Set(entries.map((entry) => entry.replace(/\/\*$/, '')))];
  return { lists, allowedSites: mended(allowedSites), blockedSites: mended(blockedSites) };
}

/**
 * @param {Source} source
 * @param {string[]} links
 */
function linksFrom(source, links) {
  return links.map((link) => ({ link, source }));
}

/**
 * @param {SiteRule['verdict']} verdict
 * @param {Source} source
 * @param {EntrySet} sites
 * @returns {SiteRule[]}
 */
function siteRule(verdict, source, sites) {
  return sites.entries.length ? [{ verdict, source, sites }] : [];
}
