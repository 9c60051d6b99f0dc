// The rules that come of the person's own sites, and of what has happened in this session.

import { announce, settings } from '../lists/protection.js';
import { session } from '../navigation/session.js';
import { goneOn } from '../navigation/verdicts.js';
import { rulePrefix } from '../navigation/warning-address.js';
import {
  lateFrameRules,
  PRIORITY,
  passRules,
  placesOf,
  replacing,
  stopRules,
} from './entry-rules.js';

/** Chromium allows 5,000 session rules, which private windows share with the normal ones. */
export const SESSION_IDS = {
  changes: { first: 1, count: 4000 },
  own: { first: 4001, count: 900 },
  private: { first: 4901, count: 100 },
};

/**
 * Lets one tab past the rules, for an entry that the check has cleared.
 * @param {number} tabId
 * @param {string} entry
 * @returns {Promise<boolean>} false if that was done before
 */
export async function release(tabId, entry) {
  if (session.released.some((one) => one.tabId === tabId && one.entry === entry)) return false;
  session.released = [{ tabId, entry }, ...session.released].slice(0, SESSION_IDS.private.count);
  await announce('session');
  return true;
}

/** @param {'allowed' | 'blocked'} wanted */
const ownSites = (wanted) =>
  settings.siteRules.flatMap(({ verdict, sites }) => (verdict === wanted ? sites.entries : []));

const releaseRules = () =>
  session.released.flatMap(({ tabId, entry }) =>
    passRules(placesOf([entry]), PRIORITY.excepted, { tabIds: [tabId] }),
  );

export function writeOwnRules() {
  const stopped = placesOf([...ownSites('blocked'), ...session.confirmed]);
  const rules = [
    ...releaseRules(),
    ...passRules(placesOf([...goneOn(), ...ownSites('allowed')]), PRIORITY.excepted),
    ...lateFrameRules(stopped.hosts),
    ...stopRules(stopped, PRIORITY.current, rulePrefix()),
  ];
  return chrome.declarativeNetRequest.updateSessionRules(replacing(SESSION_IDS.own, rules));
}

/** Only rules that are tied to a tab, so that none has any effect once the window has closed. */
export function writePrivateRules() {
  return chrome.declarativeNetRequest.updateSessionRules(
    replacing(SESSION_IDS.private, releaseRules()),
  );
}
