// Ordinary Chromium: rules that the browser applies before a request leaves, even while the worker
// is stopped. They only send the tab to the warning page, where the usual check decides.

import { onChange, settings, subscriptions } from '../lists/protection.js';
import { session } from './session.js';
import { goneOn, isWholeHost } from './verdicts.js';
import { rulePrefix } from './warning-address.js';

/** @typedef {chrome.declarativeNetRequest.Rule} Rule */

// Each is the first of two rule ids: one for pages and one for frames.
const STOP_IDS = 1;
const NEWEST_IDS = 3;
const PASS_ID = 5;

export function keepHostRules() {
  onChange('session', () => write(writeSessionRules));
  onChange('coverage', () => write(writeSessionRules, writeSiteRules, writeNewestRules));
  // Tries again if the hosts could not be downloaded.
  onChange('health', () => write(writeNewestRules));
}

/** @param {(() => Promise<void>)[]} writers */
async function write(...writers) {
  if (await chrome.permissions.contains({ permissions: ['webRequestBlocking'] })) return;
  await Promise.all(writers.map((writer) => navigator.locks.request(writer.name, writer)));
}

function writeSessionRules() {
  return chrome.declarativeNetRequest.updateSessionRules(
    stopAndPass(session.confirmedHosts, [...goneOn(), ...session.releasedHosts]),
  );
}

function writeSiteRules() {
  /** @param {'allowed' | 'blocked'} wanted */
  const entries = (wanted) =>
    settings.siteRules.flatMap(({ verdict, sites }) => (verdict === wanted ? sites.entries : []));
  return chrome.declarativeNetRequest.updateDynamicRules(
    stopAndPass(entries('blocked').filter(isWholeHost), entries('allowed')),
  );
}

async function writeNewestRules() {
  // Private windows have a worker of their own but share the rules.
  if (chrome.extension.inIncognitoContext) return;
  const versions = subscriptions.map(({ link, list }) => `${link} ${list?.info.version}`).join();
  const { versionsInRules } = await chrome.storage.local.get('versionsInRules');
  if (versions === versionsInRules) return;

  const results = await Promise.allSettled(subscriptions.map(({ list }) => list?.newestHosts()));
  const hosts = results.flatMap((result) => ('value' in result && result.value) || []);
  await chrome.declarativeNetRequest.updateDynamicRules({
    removeRuleIds: [NEWEST_IDS, NEWEST_IDS + 1],
    addRules: stopRules(NEWEST_IDS, hosts),
  });
  const isComplete = results.every(({ status }) => status === 'fulfilled');
  await chrome.storage.local.set({ versionsInRules: isComplete ? versions : '' });
}

/**
 * A rule cannot match paths as the lists do. So an exception lifts the rules from its whole host,
 * and leaves that host to watch-requests.js.
 * @param {string[]} hosts
 * @param {string[]} exceptions
 */
function stopAndPass(hosts, exceptions) {
  const addRules = stopRules(STOP_IDS, hosts);
  if (exceptions.length) {
    addRules.push({
      id: PASS_ID,
      priority: 2,
      action: { type: 'allow' },
      condition: {
        requestDomains: exceptions.map((entry) => entry.split('/')[0]),
        resourceTypes: ['main_frame', 'sub_frame', 'object'],
      },
    });
  }
  return { removeRuleIds: [STOP_IDS, STOP_IDS + 1, PASS_ID], addRules };
}

/**
 * @param {number} id
 * @param {string[]} requestDomains
 * @returns {Rule[]}
 */
function stopRules(id, requestDomains) {
  if (requestDomains.length === 0) return [];
  return [
    {
      id,
      action: { type: 'redirect', redirect: { regexSubstitution: `${rulePrefix()}\\0` } },
      condition: { requestDomains, regexFilter: '^http.*', resourceTypes: ['main_frame'] },
    },
    {
      id: id + 1,
      action: { type: 'block' },
      condition: { requestDomains, resourceTypes: ['sub_frame', 'object'] },
    },
  ];
}
