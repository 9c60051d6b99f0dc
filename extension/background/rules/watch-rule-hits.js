// What follows when a rule has stopped a request. A redirected one is at the warning already; a
// blocked one is at the browser's error page.

import { ready } from '../lists/protection.js';
import { stopped, TOP_FRAME } from '../navigation/tab-state.js';
import { stateOf, stopOf, tell } from '../navigation/tabs.js';
import { lacksList, screen } from '../navigation/verdicts.js';
import { WARNING_PAGE } from '../navigation/warning-address.js';
import { showWarning } from '../navigation/warnings.js';
import { usesRules } from './keep-rules.js';
import { release } from './session-rules.js';

// Other extensions cause this error too.
const BLOCKED = 'net::ERR_BLOCKED_BY_CLIENT';

export function watchRuleHits() {
  /** @type {chrome.webRequest.RequestFilter} */
  const pages = { urls: ['http://*/*', 'https://*/*'], types: ['main_frame'] };
  // These two also report prefetches, so they only take note.
  chrome.webRequest.onBeforeRedirect.addListener(noteRedirect, pages);
  chrome.webRequest.onErrorOccurred.addListener(noteBlock, pages);
  chrome.webNavigation.onErrorOccurred.addListener(inspectErrorPage);
}

/** @param {chrome.webRequest.OnBeforeRedirectDetails} request */
async function noteRedirect(request) {
  if (!request.redirectUrl.startsWith(WARNING_PAGE)) return;
  await ready;
  tell(request.tabId, stopped, stopOf(request));
}

/** @param {chrome.webRequest.OnErrorOccurredDetails} request */
async function noteBlock(request) {
  if (request.error !== BLOCKED) return;
  await ready;
  tell(request.tabId, stopped, stopOf(request));
}

/** @param {chrome.webNavigation.WebNavigationFramedErrorCallbackDetails} page */
async function inspectErrorPage({ tabId, frameId, url, error }) {
  if (error !== BLOCKED || frameId !== TOP_FRAME) return;
  await ready;
  if (!(await usesRules())) return;
  if (screen(url) === 'harmless' && !lacksList()) {
    // The request has not left, so this sends it for the first time.
    const { host, pathname } = new URL(url);
    if (await release(tabId, host + pathname.replace(/(.)\/$/, '$1')))
      await chrome.tabs.reload(tabId);
    return;
  }
  const { stop, warning } = stateOf(tabId);
  const request = stop?.url === url ? stop : stopOf({ url, method: 'GET' });
  // The error page lies behind its warning, so the Back button fails in the same way.
  const cause = warning?.url === url && warning.shown ? 'history' : request.cause;
  await showWarning(tabId, { ...request, cause, shown: true, isByRule: true });
}
