// What the warning page, and the pages that undo Go on, can ask for.

import { announce, settings, subscriptions } from '../lists/protection.js';
import { shownForm } from '../lists/subscription.js';
import { session } from './session.js';
import { judge, judgeRuleHit, stops } from './verdicts.js';
import { rulePrefix, warnedUrl } from './warning-address.js';
import { arrivalOf } from './warnings.js';

export const navigationCommands = {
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
    if (!settings.mayGoOn) throw new Error(chrome.i18n.getMessage('refusedByPolicy'));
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
