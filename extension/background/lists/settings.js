// The user's settings and the administrator's policy, merged into what applies.

import { EntrySet } from 'urlsieve';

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
  ]);
  const locked = managed.lockSettings === true;
  const mayGoOn = managed.preventGoingOn !== true;
  const policy = choicesIn(managed);
  const own = choicesIn(locked ? {} : stored);

  const lists = [
    ...linksFrom('policy', policy.lists),
    ...linksFrom('builtIn', builtInLink ? [builtInLink] : []),
    ...linksFrom('user', own.lists),
  ];
  return {
    own,
    locked,
    mayGoOn,
    supportLink: typeof managed.supportLink === 'string' ? managed.supportLink : '',
    lists: lists.filter(({ link }, i) => lists.findIndex((list) => list.link === link) === i),
    /** The first that covers a URL decides. */
    siteRules: [
      ...siteRule('blocked', 'policy', policy.blockedSites),
      ...siteRule('allowed', 'policy', policy.allowedSites),
      ...siteRule('blocked', 'user', own.blockedSites),
      ...siteRule('allowed', 'user', mayGoOn ? own.allowedSites : []),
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
    const settings = { format: FORMAT, ...stored, ...change(choicesIn(stored)) };
    await chrome.storage.local.set({ settings });
  });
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
 * @param {Source} source
 * @param {string[]} links
 */
function linksFrom(source, links) {
  return links.map((link) => ({ link, source }));
}

/**
 * @param {SiteRule['verdict']} verdict
 * @param {Source} source
 * @param {string[]} texts
 * @returns {SiteRule[]}
 */
function siteRule(verdict, source, texts) {
  return texts.length ? [{ verdict, source, sites: new EntrySet(texts) }] : [];
}
