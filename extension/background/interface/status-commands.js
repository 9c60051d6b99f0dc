// The commands that tell the pages how things stand.

import { canonicalize, targetOf } from 'urlsieve';
import { ready, settings, subscriptions, updateLists } from '../lists/protection.js';
import { purposeOf } from '../lists/request-log.js';
import { shownForm } from '../lists/subscription.js';
import { readAddress } from '../lists/typed-text.js';
import { session } from '../navigation/session.js';
import { goneOn, judge } from '../navigation/verdicts.js';
import { isWebUrl, warnedUrl } from '../navigation/warning-address.js';
import { listsOfferedIn } from './offers.js';
import { heldLink } from './setting-commands.js';
import { health } from './toolbar.js';

export const statusCommands = {
  updateLists,
  heldLink,

  async overview() {
    const { own, locked, mayGoOn, supportLink, policySites, lists } = settings;
    return {
      own,
      locked,
      mayGoOn,
      supportLink,
      basis: basis(),
      startUpMs: await ready,
      health: await health(),
      coversPrivateWindows: await chrome.extension.isAllowedIncognitoAccess(),
      goneOn: goneOn(),
      requests: session.requests.map((request) => ({
        ...request,
        purpose: purposeOf(request.url),
      })),
      lists: lists.map(({ link, source }) => ({
        link,
        source,
        info: subscriptions.find((subscription) => subscription.link === link)?.list?.info,
        failure: session.failures[link],
      })),
      policySites: Object.entries(policySites).map(([verdict, { sites, rejected }]) => ({
        verdict,
        entries: sites.entries,
        rejected,
      })),
    };
  },

  /** @param {chrome.tabs.QueryInfo} tabs */
  async offeredLists(tabs) {
    return settings.locked ? [] : listsOfferedIn(await chrome.tabs.query(tabs));
  },

  /** @param {number} tabId */
  async describeTab(tabId) {
    const address = (await chrome.tabs.get(tabId)).url ?? '';
    const url = warnedUrl(address) ?? address;
    if (!isWebUrl(url)) return undefined;
    const lostFrame = Boolean(await chrome.action.getBadgeText({ tabId }));
    return { ...(await answerAbout(url)), lostFrame };
  },

  /** @param {string} typed */
  async explain(typed) {
    const url = readAddress(typed);
    if (!url) return undefined;
    // These come first, since they must know whether a list's host was asked.
    const lists = await Promise.all(
      loadedLists().map(async (list) => ({ ...(await list.explain(url)), list: list.info })),
    );
    return { ...(await answerAbout(url)), canonical: canonicalize(url), lists, basis: basis() };
  },
};

const loadedLists = () => subscriptions.flatMap(({ list }) => list ?? []);

/**
 * What would happen on a visit, and what keeps that from being the whole truth.
 * @param {string} url
 */
async function answerAbout(url) {
  const finding = { ...(await judge(url)), target: targetOf(url) };
  const lists = loadedLists();
  const candidates = lists.flatMap((list) => list.candidates(url).map(shownForm));
  return {
    url,
    finding,
    goneOn: goneOn().filter((entry) => candidates.includes(entry)),
    hasNoList: lists.length === 0,
    lacksList: lists.length < subscriptions.length,
  };
}

/** All that a verdict rests on. When this changes, one that a page still shows may be wrong. */
const basis = () =>
  JSON.stringify([settings.summary, goneOn(), loadedLists().map(({ info }) => info.version)]);
