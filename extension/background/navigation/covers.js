// Answers the scripts that were put into web pages. They name no URL and no entry: all that counts
// is which frame they speak from.

import { ready, settings } from '../lists/protection.js';
import { removePage, removeUncleared, settleFrame } from './suspects.js';
import { retreating, shownIn, touched } from './tab-state.js';
import { stateOf, tell } from './tabs.js';
import { within } from './time-limit.js';
import { goOnTo, outcomeOf } from './verdicts.js';

/**
 * @typedef {Pick<import('./verdicts.js').Finding, 'cause' | 'failure'> & { mayGoOn: boolean }} Doubt
 * @typedef {{ state: 'clear' | 'leaving' } | ({ state: 'unconfirmed' } & Doubt)} CoverAnswer
 * @typedef {keyof typeof answers} ContentMessage
 */

// Some harmless pages replace their whole document as they load.
const BROKEN_COVER_GRACE_MS = 1000;

/**
 * @param {number} tabId
 * @param {number} frameId
 * @param {{ retry?: boolean }} [options]
 * @returns {Promise<CoverAnswer>}
 */
async function verdict(tabId, frameId, options) {
  const findings = await settleFrame(tabId, frameId, options);
  if (findings.length === 0) return { state: 'clear' };
  if (findings.some((finding) => outcomeOf(finding) === 'dangerous')) return { state: 'leaving' };
  const [{ cause, failure }] = findings;
  return { state: 'unconfirmed', cause, failure, mayGoOn: settings.mayGoOn };
}

/** @satisfies {Record<string, (tabId: number, frameId: number) => Promise<CoverAnswer | void>>} */
const answers = {
  verdict,

  retry: (tabId, frameId) => verdict(tabId, frameId, { retry: true }),

  async goOn(tabId, frameId) {
    const tab = await chrome.tabs.get(tabId);
    for (const { url } of shownIn(stateOf(tabId), frameId)) await goOnTo(url, { tab });
    return verdict(tabId, frameId);
  },

  /** By way of the warning page, which knows how to get past the site's pages. */
  async backToSafety(tabId, frameId) {
    const [suspect] = shownIn(stateOf(tabId), frameId);
    if (!suspect) return { state: 'clear' };
    suspect.cause = 'history';
    tell(tabId, retreating, suspect.url, Date.now());
    removePage(tabId, suspect);
    return { state: 'leaving' };
  },

  async coverBroken(tabId, frameId) {
    const suspects = shownIn(stateOf(tabId), frameId);
    await within(BROKEN_COVER_GRACE_MS, settleFrame(tabId, frameId));
    removeUncleared(tabId, suspects);
    return verdict(tabId, frameId);
  },

  touched: async (tabId) => tell(tabId, touched),
};

export function answerContentScripts() {
  chrome.runtime.onMessage.addListener(({ fromContent }, { tab, frameId = 0 }, reply) => {
    const tabId = tab?.id;
    if (tabId === undefined || !Object.hasOwn(answers, fromContent)) return false;
    const answer = answers[/** @type {ContentMessage} */ (fromContent)];
    ready
      .then(async () => answer(tabId, frameId))
      .catch(console.error)
      .then(reply);
    return true;
  });
}
