// What the extension's pages can ask for. They call these through pages/ask.js.

import { canonicalize, EntrySet } from 'urlsieve';
import {
  announce,
  dropUnusedLists,
  ready,
  reloadSettings,
  settings,
  subscriptions,
  updateLists,
} from '../lists/protection.js';
import { changeOwnSettings } from '../lists/settings.js';
import { failureOf, Subscription, shownForm } from '../lists/subscription.js';
import { session } from '../navigation/session.js';
import { findSiteRule, goneOn, judge, judgeRuleHit, stops } from '../navigation/verdicts.js';
import { isWebUrl, rulePrefix, warnedUrl } from '../navigation/warning-address.js';
import { arrivalOf } from '../navigation/warnings.js';
import { refuseIf } from './refusal.js';
import { health } from './toolbar.js';

export const commands = {
  async overview() {
    const { own, locked, mayGoOn, supportLink, siteRules, lists } = settings;
    return {
      own,
      locked,
      mayGoOn,
      supportLink,
      startUpMs: await ready,
      health: await health(),
      goneOn: goneOn(),
      requests: session.requests,
      lists: lists.map(({ link, source }) => ({
        link,
        source,
        info: subscriptions.find((subscription) => subscription.link === link)?.list?.info,
        failure: session.failures[link],
      })),
      policySites: siteRules
        .filter(({ source }) => source === 'policy')
        .map(({ verdict, sites }) => ({
          verdict,
          entries: sites.entries,
          rejected: sites.rejected,
        })),
    };
  },

  updateLists,

  /** A link is saved only once its list has been downloaded and verified. @param {string} link */
  async addList(link) {
    refuseIf(settings.locked, 'refusedByPolicy');
    refuseIf(
      settings.lists.some((list) => list.link === link),
      'listAlreadyAdded',
    );
    await (await new Subscription(link).restore()).download();
    await changeOwnSettings(({ lists }) => ({ lists: [...lists, link] }));
    await reloadSettings();
  },

  /** @param {string} link */
  async removeList(link) {
    refuseIf(settings.locked, 'refusedByPolicy');
    await changeOwnSettings(({ lists }) => ({ lists: lists.filter((other) => other !== link) }));
    await reloadSettings();
    await dropUnusedLists();
  },

  /**
   * Saves nothing unless every line is understood.
   * @param {'allowedSites' | 'blockedSites'} name
   * @param {string[]} lines
   */
  async saveSites(name, lines) {
    refuseIf(settings.locked || (name === 'allowedSites' && !settings.mayGoOn), 'refusedByPolicy');
    const { entries, rejected } = new EntrySet(lines);
    if (rejected.length === 0) {
      await changeOwnSettings(() => ({ [name]: entries }));
      await reloadSettings();
    }
    return { entries, rejected };
  },

  /** @param {number} tabId */
  async describeTab(tabId) {
    const address = (await chrome.tabs.get(tabId)).url ?? '';
    const url = warnedUrl(address) ?? address;
    if (!isWebUrl(url)) return undefined;
    const candidates = subscriptions.flatMap(
      ({ list }) => list?.candidates(url).map(shownForm) ?? [],
    );
    return {
      url,
      finding: await judge(url),
      goneOn: goneOn().filter((entry) => candidates.includes(entry)),
      lostFrame: Boolean(await chrome.action.getBadgeText({ tabId })),
    };
  },

  /** @param {string} url */
  async explain(url) {
    const canonical = canonicalize(url);
    const lists = subscriptions.flatMap(({ list }) => (list && canonical ? [list] : []));
    return {
      canonical,
      rule: findSiteRule(url),
      lists: await Promise.all(
        lists.map(async (list) => ({ list: list.info, ...(await list.explain(url)) })),
      ),
    };
  },

  /**
   * The warning page's question: may this tab continue, and if not, why?
   * @param {{ address: string, tabId: number, retry?: boolean }} warning
   */
  async review({ address, tabId, retry }) {
    const url = warnedUrl(address);
    if (!url) return undefined;
    const arrival = arrivalOf(tabId, url);
    const isByRule = address.startsWith(rulePrefix());
    const finding = await (isByRule ? judgeRuleHit : judge)(url, { retry });
    const mayContinue = !stops(finding);
    if (mayContinue && isByRule) {
      // A host rule that lags behind the list would send the tab straight back.
      session.releasedHosts = [...new Set([...session.releasedHosts, new URL(url).hostname])];
      await announce('session');
    }
    const { mayGoOn, supportLink } = settings;
    return { url, arrival, finding, mayContinue, mayGoOn, supportLink };
  },

  /**
   * @param {string} url
   * @param {string} [entry] the one the user was shown; none if the match was unconfirmed
   */
  async goOn(url, entry) {
    refuseIf(!settings.mayGoOn, 'refusedByPolicy');
    const entries = entry ? [entry] : subscriptions.flatMap((one) => one.suspectEntries(url, []));
    session.goneOn = [...new Set([...session.goneOn, ...entries.map(shownForm)])];
    await announce('session');
  },

  /** @param {string} entry */
  async undoGoingOn(entry) {
    session.goneOn = session.goneOn.filter((other) => other !== entry);
    session.releasedHosts = [];
    await announce('coverage');
  },
};

/** @param {Record<string, Function>} table */
export function answerPages(table = commands) {
  chrome.runtime.onMessage.addListener(({ name, args }, sender, reply) => {
    // A content script lives in a site's process, and so may not change any setting.
    if (!name || !sender.url?.startsWith(chrome.runtime.getURL(''))) return false;
    ready
      .then(() => table[name].apply({ sender }, args))
      .then(
        (value) => reply({ value }),
        (error) => reply({ failure: failureOf(error) }),
      );
    return true;
  });
}
