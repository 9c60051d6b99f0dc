// What the warning page, and the pages that undo Go on, can ask for.

import { settings } from '../lists/protection.js';
import { release } from '../rules/session-rules.js';
import { retreating, warningLoaded } from './tab-state.js';
import { stateOf, tell } from './tabs.js';
import { goOnTo, judge, judgeRuleHit, outcomeOf, warnAgain } from './verdicts.js';
import { isRedirectByRule, warnedUrl } from './warning-address.js';
import { discardDownload, resumeDownload } from './watch-downloads.js';

/**
 * How a tab came to the warning.
 * @typedef {Pick<import('./tab-state.js').Stop, 'route' | 'shown' | 'downloadId'> & { isByRule: boolean }} Arrival
 * @typedef {{ address: string, tabId: number }} Warning
 */

export const navigationCommands = {
  /**
   * @param {Warning & { isTraversal: boolean }} warning
   * @returns {Promise<{ arrival: Arrival, stepsBack: number }>} with `stepsBack`, the tab is only
   *   passing through on its way back
   */
  async arrive({ address, tabId, isTraversal }) {
    const { warning } = stateOf(tabId);
    const known = warning?.url === warnedUrl(address) ? warning : undefined;
    const { route = 'link', shown = false, downloadId } = known ?? {};
    const stepsBack = known ? tell(tabId, warningLoaded, isTraversal, Date.now()) : 0;
    const isByRule = isRedirectByRule(address) || Boolean(known?.isByRule);
    return { arrival: { route, shown, downloadId, isByRule }, stepsBack };
  },

  /**
   * May this tab continue, and if not, why?
   * @param {Warning & { arrival: Arrival, retry?: boolean }} warning
   */
  async review({ address, tabId, arrival, retry }) {
    const url = warnedUrl(address);
    if (!url) return undefined;
    const { isByRule, downloadId } = arrival;
    const finding = isByRule ? await judgeRuleHit(url, { retry }) : await judge(url, { retry });
    const outcome = outcomeOf(finding);
    // A host's rule that lags behind the list would send the tab straight back.
    if (outcome === 'clear' && isRedirectByRule(address))
      await release(tabId, new URL(url).hostname);
    if (downloadId !== undefined && outcome === 'clear') await resumeDownload(downloadId);
    if (downloadId !== undefined && outcome === 'dangerous') await discardDownload(downloadId);
    const { mayGoOn, supportLink } = settings;
    return { url, finding, outcome, mayGoOn, supportLink };
  },

  /**
   * The page itself then moves through the history.
   * @param {Warning & { arrival: Arrival }} warning
   */
  async backToSafety({ address, tabId, arrival }) {
    tell(tabId, retreating, warnedUrl(address) ?? '', Date.now());
    if (arrival.downloadId !== undefined) await discardDownload(arrival.downloadId);
  },

  /**
   * @param {string} url
   * @param {string} [entry]
   * @param {number} [tabId] the warning's
   */
  async goOn(url, entry, tabId) {
    await goOnTo(url, { entry, tab: tabId ? await chrome.tabs.get(tabId) : undefined });
  },

  /** @param {string} entry */
  undoGoingOn: (entry) => warnAgain([entry]),
};
