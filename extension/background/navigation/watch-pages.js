// Every page that a frame shows. Some arrive with no request to see: from a site's service worker,
// a prefetch, the back and forward cache or `pushState`. Others were open before a list had them.

import { onChange, ready } from '../lists/protection.js';
import { coverUntilVerdict } from './suspects.js';
import { found, pageShown, TOP_FRAME, touched, warningShown } from './tab-state.js';
import { stateOf, tell } from './tabs.js';
import { screen } from './verdicts.js';
import { isWebUrl, warnedUrl } from './warning-address.js';

/** @typedef {chrome.webNavigation.WebNavigationTransitionCallbackDetails} Commit */

const BY_PAGE = ['link', 'form_submit', 'reload', 'auto_subframe', 'manual_subframe'];

export function watchPages() {
  chrome.webNavigation.onCommitted.addListener(inspectNewPage);
  chrome.webNavigation.onHistoryStateUpdated.addListener(inspectNewAddress);
  // Not awaited: nothing else should wait for other tabs' confirmations.
  onChange('coverage', async () => void inspectOpenTabs());
}

/**
 * @param {Commit} commit
 * @returns {import('./tab-state.js').Cause}
 */
function causeOf({ transitionType, transitionQualifiers }) {
  if (transitionQualifiers.includes('forward_back')) return 'history';
  const isTyped = transitionQualifiers.includes('from_address_bar');
  return BY_PAGE.includes(transitionType) && !isTyped ? 'page' : 'person';
}

/** @param {Commit} commit */
async function inspectNewPage(commit) {
  // A prerendered page commits a second time when it is shown.
  if (commit.documentLifecycle === 'prerender') return;
  await ready;
  const { tabId, frameId, url } = commit;
  const cause = causeOf(commit);
  const warned = frameId === TOP_FRAME && warnedUrl(url);
  if (warned) return tell(tabId, warningShown, warned);

  tell(tabId, pageShown, { frameId, url, cause }, Date.now());
  inspect(tabId, { frameId, url, cause, route: 'link' });
  if (frameId !== TOP_FRAME) return;
  // The browser's own pages take no script, and redirect nowhere.
  if (!isWebUrl(url)) tell(tabId, touched);
  if (stateOf(tabId).retreat) reportFirstTouch(tabId);
  // A page that was kept in memory brings its frames with it, and they raise no event.
  if (cause === 'history') await inspectFrames(tabId);
}

/** @param {Commit} commit */
async function inspectNewAddress(commit) {
  if (commit.documentLifecycle === 'prerender') return;
  await ready;
  const { tabId, frameId, url } = commit;
  inspect(tabId, { frameId, url, cause: causeOf(commit), route: 'link' });
}

/**
 * @param {number} tabId
 * @param {Parameters<typeof found>[1]} page
 */
function inspect(tabId, page) {
  if (isWebUrl(page.url) && screen(page.url) !== 'harmless') tell(tabId, found, page);
  coverUntilVerdict(tabId, page.frameId);
}

async function inspectOpenTabs() {
  for (const { id = 0 } of await chrome.tabs.query({ discarded: false })) await inspectFrames(id);
}

/** @param {number} tabId */
async function inspectFrames(tabId) {
  // The tab may have closed meanwhile.
  const frames = await chrome.webNavigation.getAllFrames({ tabId }).catch(() => null);
  for (const { url, frameId, errorOccurred, documentLifecycle = 'active' } of frames ?? []) {
    if (errorOccurred || documentLifecycle !== 'active') continue;
    inspect(tabId, { frameId, url, cause: 'person', route: 'openTab' });
  }
}

/**
 * No event tells a click on a link from a script's redirect, so the page is asked to say.
 * @param {number} tabId
 */
function reportFirstTouch(tabId) {
  function listen() {
    const done = new AbortController();
    /** @param {Event} event */
    const report = ({ isTrusted }) => {
      if (!isTrusted) return;
      done.abort();
      chrome.runtime.sendMessage({ fromContent: 'touched' });
    };
    for (const type of ['pointerdown', 'keydown', 'click']) {
      window.addEventListener(type, report, { capture: true, signal: done.signal });
    }
  }
  chrome.scripting
    .executeScript({ target: { tabId, allFrames: true }, injectImmediately: true, func: listen })
    // The page may have gone.
    .catch(() => {});
}
