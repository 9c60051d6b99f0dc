// From a URL to a verdict: the allowed and blocked sites first, then every list.

import {
  announce,
  downloadMissingLists,
  ready,
  settings,
  subscriptions,
} from '../lists/protection.js';
import { session } from './session.js';

/**
 * @typedef {object} Finding
 * @property {'clean' | 'invalid' | 'allowed' | 'blocked' | 'listed' | 'unconfirmed'} verdict
 * @property {string} [entry]
 * @property {import('../lists/settings.js').Source} [source] who allowed or blocked it
 * @property {string} [category]
 * @property {string[]} [feeds]
 * @property {string} [since]
 * @property {string} [cause]
 * @property {import('../lists/subscription.js').List['info']} [list]
 */

/** @param {Finding} finding */
export const stops = ({ verdict }) => ['blocked', 'listed', 'unconfirmed'].includes(verdict);

export const goneOn = () => (settings.mayGoOn ? session.goneOn : []);

/**
 * @param {string} url
 * @returns {Finding | undefined}
 */
export function findSiteRule(url) {
  for (const { verdict, source, sites } of settings.siteRules) {
    const entry = sites.match(url);
    if (entry) return { verdict, source, entry };
  }
}

/**
 * What can be said at once, with nothing sent. A false hit of an earlier version is 'doubtful':
 * it needs confirming again, but is almost surely still harmless.
 * @param {string} url
 * @returns {'harmless' | 'doubtful' | 'suspect'}
 */
export function screen(url) {
  const rule = findSiteRule(url);
  if (rule) return stops(rule) ? 'suspect' : 'harmless';
  const clearances = subscriptions.flatMap((subscription) =>
    subscription.suspectEntries(url, goneOn()).map((entry) => subscription.clearedIn(entry)),
  );
  if (clearances.length === 0) return 'harmless';
  return clearances.includes(undefined) ? 'suspect' : 'doubtful';
}

/**
 * @param {string} url
 * @param {{ retry?: boolean }} [options]
 * @returns {Promise<Finding>}
 */
export async function judge(url, { retry = false } = {}) {
  await ready;
  const rule = findSiteRule(url);
  if (rule) return rule;
  if (screen(url) === 'harmless') return { verdict: 'clean' };

  const findings = await Promise.all(
    subscriptions.map(async (subscription) => ({
      ...(await subscription.check(url, { goneOn: goneOn(), retry })),
      list: subscription.list?.info,
    })),
  );
  const listed = findings.find(({ verdict }) => verdict === 'listed');
  const entry = listed?.entry;
  if (entry && isWholeHost(entry) && !session.confirmedHosts.includes(entry)) {
    session.confirmedHosts.push(entry);
    await announce('session');
  }
  return listed ?? findings.find(stops) ?? { verdict: 'clean' };
}

/**
 * The host rules outlive a lost filter, and private windows share the rules but not the filters.
 * With a list missing, nothing here can call such a host clean.
 * @param {string} url
 * @param {{ retry?: boolean }} options
 * @returns {Promise<Finding>}
 */
export async function judgeRuleHit(url, options) {
  if (options.retry) await downloadMissingLists();
  const finding = await judge(url, options);
  const entry = new URL(url).hostname;
  const isInDoubt = subscriptions.some(({ list }) => !list) && !goneOn().includes(entry);
  if (finding.verdict !== 'clean' || !isInDoubt) return finding;
  return { verdict: 'unconfirmed', entry, cause: chrome.i18n.getMessage('causeNoList') };
}

/** @param {string} entry */
export const isWholeHost = (entry) => !entry.includes('/');
