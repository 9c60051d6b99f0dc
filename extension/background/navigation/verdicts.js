// From a URL to a verdict: the allowed and blocked sites first, then every list.

import { targetOf } from 'urlsieve';
import { refuseIf } from '../interface/refusal.js';
import {
  announce,
  downloadMissingLists,
  ready,
  settings,
  subscriptions,
} from '../lists/protection.js';
import { shownForm } from '../lists/subscription.js';
import { session } from './session.js';

/**
 * @typedef {object} Finding
 * @property {'clean' | 'invalid' | 'allowed' | 'blocked' | 'listed' | 'unconfirmed'} verdict
 * @property {string} [entry]
 * @property {import('../lists/settings.js').Source} [source] who allowed or blocked it
 * @property {string} [category]
 * @property {string[]} [feeds]
 * @property {string} [since]
 * @property {boolean} [widened] the whole site is listed for a page of it
 * @property {string} [target] where a wrapped link leads
 * @property {string} [cause]
 * @property {import('urlsieve').Failure} [failure]
 * @property {import('../lists/subscription.js').List['info']} [list]
 */

/** @param {Finding} finding */
export function outcomeOf({ verdict }) {
  if (verdict === 'listed' || verdict === 'blocked') return 'dangerous';
  return verdict === 'unconfirmed' ? verdict : 'clear';
}

/** @param {Finding} finding */
export const stops = (finding) => outcomeOf(finding) !== 'clear';

export const goneOn = () => (settings.mayGoOn ? session.goneOn : []);

/** @type {((entry: string) => void)[]} */
const confirmListeners = [];

/** @param {(entry: string) => void} listener told of each entry that a list confirms */
export const onConfirmed = (listener) => confirmListeners.push(listener);

export const lacksList = () => subscriptions.some(({ list }) => !list);

/** @param {string} entry */
const isIpfs = (entry) => entry.split('/', 1)[0].endsWith('.ipfs');

/**
 * To allow a wrapper, such as a search engine, is not to allow all that it can lead to.
 * @param {string} url
 * @returns {Finding | undefined}
 */
export function findSiteRule(url) {
  for (const { verdict, source, sites } of settings.siteRules) {
    const entry = sites.match(verdict === 'allowed' ? (targetOf(url) ?? url) : url);
    if (entry) return { verdict, source, entry, target: targetOf(url) };
  }
}

/**
 * What the person's own choices say of a URL. Any site can put allowed IPFS content's id in its
 * path, so that excuses the content alone, and not the site.
 * @param {string} url
 * @returns {{ rule?: Finding, passed: string[] }} a rule that decides, or the entries to disregard
 */
function choicesFor(url) {
  const rule = findSiteRule(url);
  if (rule?.verdict !== 'allowed' || !isIpfs(rule.entry ?? '')) return { rule, passed: goneOn() };
  return { passed: [...goneOn(), ...suspectEntries(url).filter(isIpfs)] };
}

/** @param {string} url */
const suspectEntries = (url) =>
  subscriptions.flatMap((subscription) => subscription.suspectEntries(url, []).map(shownForm));

/**
 * What can be said at once, with nothing sent. A false hit of an earlier version is 'doubtful':
 * it needs confirming again, but is almost surely still harmless.
 * @param {string} url
 * @returns {'harmless' | 'doubtful' | 'suspect'}
 */
export function screen(url) {
  try {
    const { rule, passed } = choicesFor(url);
    if (rule) return stops(rule) ? 'suspect' : 'harmless';
    const clearances = subscriptions.flatMap((subscription) =>
      subscription.suspectEntries(url, passed).map((entry) => subscription.clearedIn(entry)),
    );
    if (clearances.length === 0) return 'harmless';
    return clearances.includes(undefined) ? 'suspect' : 'doubtful';
  } catch {
    // `judge` meets the same fault, and names it.
    return 'suspect';
  }
}

/**
 * Never rejects: a URL that could not be checked is unconfirmed.
 * @param {string} url
 * @param {{ retry?: boolean }} [options]
 * @returns {Promise<Finding>}
 */
export async function judge(url, { retry = false } = {}) {
  try {
    await ready;
    const { rule, passed } = choicesFor(url);
    return rule ?? (await askLists(url, { goneOn: passed, retry }));
  } catch (error) {
    return { verdict: 'unconfirmed', cause: /** @type {Error} */ (error).message };
  }
}

/**
 * @param {string} url
 * @param {{ goneOn: string[], retry: boolean }} options
 * @returns {Promise<Finding>}
 */
async function askLists(url, options) {
  const asked = subscriptions.filter((one) => one.suspectEntries(url, options.goneOn).length > 0);
  const answers = asked.map(async (subscription) => ({
    ...(await subscription.check(url, options)),
    list: subscription.list?.info,
  }));
  // One list that names the URL settles it, however long another's server takes.
  const finding = await new Promise((resolve, reject) => {
    for (const answer of answers)
      answer.then((one) => one.verdict === 'listed' && resolve(one), reject);
    Promise.all(answers).then((all) => resolve(all.find(stops) ?? { verdict: 'clean' }), reject);
  });
  if (finding.verdict === 'listed')
    for (const listener of confirmListeners) listener(finding.entry);
  return finding;
}

/**
 * The rules outlive a lost filter, and private windows share the rules but not the filters. With a
 * list missing, nothing here can call what they stopped clean.
 * @param {string} url
 * @param {{ retry?: boolean }} options
 * @returns {Promise<Finding>}
 */
export async function judgeRuleHit(url, options) {
  if (options.retry) await downloadMissingLists();
  const finding = await judge(url, options);
  const entry = new URL(url).hostname;
  if (finding.verdict !== 'clean' || !lacksList() || goneOn().includes(entry)) return finding;
  return { verdict: 'unconfirmed', entry, cause: chrome.i18n.getMessage('causeNoList') };
}

/**
 * Turns the warning off until the session ends.
 * @param {string} url
 * @param {{ entry?: string, tab?: chrome.tabs.Tab }} choice `entry` is the one that the person was
 *   shown; without it, all that may cover the URL are passed
 */
export async function goOnTo(url, { entry, tab }) {
  refuseIf(!settings.mayGoOn, 'refusedByPolicy');
  const entries = new Set(entry ? [entry] : suspectEntries(url));
  const added = [...entries].filter((one) => !session.goneOn.includes(one));
  session.goneOn.push(...added);
  if (tab?.incognito) session.goneOnPrivately.push(...added);
  await announce('session');
}

/** @param {string[]} entries */
export async function warnAgain(entries) {
  /** @param {string} entry */
  const stays = (entry) => !entries.includes(entry);
  session.goneOn = session.goneOn.filter(stays);
  session.goneOnPrivately = session.goneOnPrivately.filter(stays);
  await announce('coverage');
}
