// The lists' newest entries. Any change to a stored rule makes Chromium write them all again, so
// they hold only each list's daily base. What has changed since goes into session rules.

import { subscriptions } from '../lists/protection.js';
import { saveSession, session } from '../navigation/session.js';
import { rulePrefix } from '../navigation/warning-address.js';
import {
  joinPlaces,
  overlapping,
  PRIORITY,
  passRules,
  placesOf,
  replacing,
  stopRules,
} from './entry-rules.js';
import { SESSION_IDS } from './session-rules.js';

/**
 * @typedef {import('./entry-rules.js').Places} Places
 * @typedef {import('urlsieve').Newest & { link: string, base?: Places }} Newest
 */

const STORED_IDS = { first: 1, count: 30_000 };
const LABEL_PREFIX = '|urlsieve-bases:';

/** A list whose files cannot be had is tried again after the next update. */
export async function writeNewestRules() {
  const versions = subscriptions.map(({ link, list }) => `${link} ${list?.info.version}`).join();
  if (versions === session.versionsInRules) return;

  const links = subscriptions.map(({ link }) => link);
  const all = await Promise.all(
    subscriptions.map(async ({ link, list }) => {
      const newest = await list?.newest().catch(console.error);
      return newest ? [{ ...newest, link }] : [];
    }),
  );
  const lists = all.flat();
  const baseIds = await writeBases(lists, links);
  await writeChanges(lists);
  const isComplete =
    lists.filter(({ link, baseId }) => baseIds[link] === baseId).length === links.length;
  if (isComplete) session.versionsInRules = versions;
  await saveSession();
}

/**
 * @param {Newest[]} lists
 * @returns those whose base could be loaded
 */
async function loadBases(lists) {
  for (const list of lists) list.base ??= await list.loadBase().catch(() => undefined);
  return lists.flatMap(({ base, ...list }) => (base ? [{ ...list, base }] : []));
}

/**
 * @param {Newest[]} lists
 * @param {string[]} links of all lists in use
 * @returns {Promise<Record<string, string>>} by link, the base that the stored rules now hold
 */
async function writeBases(lists, links) {
  session.basesInRules ??= await readLabel();
  const held = session.basesInRules ?? {};
  const renewed = await loadBases(lists.filter(({ link, baseId }) => held[link] !== baseId));
  const holdsRemovedList = Object.keys(held).some((link) => !links.includes(link));
  if (session.basesInRules && renewed.length === 0 && !holdsRemovedList) return held;

  const loaded = await loadBases(lists);
  // A short list is not crowded out by a long one.
  const bases = loaded.map(({ base }) => base).sort((a, b) => a.paths.length - b.paths.length);
  const written = Object.fromEntries(loaded.map(({ link, baseId }) => [link, baseId]));
  const rules = [labelRule(written), ...stopRules(joinPlaces(bases), PRIORITY.base, rulePrefix())];
  await chrome.declarativeNetRequest.updateDynamicRules(replacing(STORED_IDS, rules));
  session.basesInRules = written;
  // The first release's note, which names lists that may since have been removed.
  await chrome.storage.local.remove('versionsInRules');
  return written;
}

/**
 * The first stored rule matches nothing, and says what the others hold. A note kept anywhere else
 * could outlive the rules.
 * @param {Record<string, string>} baseIds
 * @returns {import('./entry-rules.js').Rule}
 */
const labelRule = (baseIds) => ({
  action: { type: 'allow' },
  condition: { urlFilter: LABEL_PREFIX + encodeURIComponent(JSON.stringify(baseIds)) },
});

/** @returns {Promise<Record<string, string> | undefined>} */
async function readLabel() {
  const [rule] = await chrome.declarativeNetRequest.getDynamicRules({
    ruleIds: [STORED_IDS.first],
  });
  const label = rule?.condition.urlFilter;
  if (!label?.startsWith(LABEL_PREFIX)) return undefined;
  return JSON.parse(decodeURIComponent(label.slice(LABEL_PREFIX.length)));
}

/** @param {Newest[]} lists */
async function writeChanges(lists) {
  const delisted = joinPlaces(lists.map(({ removed }) => removed));
  const hasDelisted = delisted.hosts.length > 0 || delisted.paths.length > 0;
  const repeated = (hasDelisted ? await loadBases(lists) : []).map(({ base, removed }) => {
    const gone = new Set([...removed.hosts, ...removed.paths]);
    const { hosts, paths } = overlapping(base, delisted);
    return placesOf([...hosts, ...paths].filter((entry) => !gone.has(entry)));
  });
  const current = joinPlaces([...lists.map(({ added }) => added), ...repeated]);
  const rules = [
    ...passRules(delisted, PRIORITY.delisted),
    ...stopRules(current, PRIORITY.current, rulePrefix()),
  ];
  await chrome.declarativeNetRequest.updateSessionRules(replacing(SESSION_IDS.changes, rules));
}
