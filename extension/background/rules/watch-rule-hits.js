// What follows when a rule has stopped a request. A redirected one is at the warning already; a
// blocked one is at the browser's error page.

import { ready } from '../lists/protection.js';
import { stopped, TOP_FRAME } from '../navigation/tab-state.js';
import { stateOf, stopOf, tell } from '../navigation/tabs.js';
import { lacksList, screen } from '../navigation/verdicts.js';
import { WARNING_PAGE } from '../navigation/warning-address.js';
import { showWarning } from '../navigation/warnings.js';
import { mistakenFor } from './entry-rules.js';
import { usesRules } from './keep-rules.js';
import { release } from './session-rules.js';

// Other extensions cause this error too.
const BLOCKED = 'net::ERR_BLOCKED_BY_CLIENT';

const MOST_SEPARATORS_TRIED = 8;

export function watchRuleHits() {
  /** @type {chrome.webRequest.RequestFilter} */
  const pages = { urls: ['http://*/*', 'https://*/*'], types: ['main_frame'] };
  // These two also report prefetches, so they only take note.
  chrome.webRequest.onBeforeRedirect.addListener(noteRedirect, pages);
  chrome.webRequest.onErrorOccurred.addListener(noteBlock, pages);
  chrome.webRequest.onErrorOccurred.addListener(inspectBlockedPart, {
    ...pages,
    types: ['sub_frame', 'object', 'other'],
  });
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

/**
 * @param {number} tabId
 * @param {string} url
 */
function releasePath(tabId, url) {
  const { host, pathname } = new URL(url);
  return release(tabId, host + pathname);
}

/**
 * A frame or a download cannot be loaded again from here, but a second try must work.
 * @param {chrome.webRequest.OnErrorOccurredDetails} request
 */
async function inspectBlockedPart({ tabId, url, error }) {
  if (error !== BLOCKED) return;
  await ready;
  const shorter = mistakenFor(new URL(url)).slice(0, MOST_SEPARATORS_TRIED);
  const isOurs = shorter.some((path) => screen(path) !== 'harmless');
  if (isOurs && screen(url) === 'harmless') await releasePath(tabId, url);
}

/** @param {chrome.webNavigation.WebNavigationFramedErrorCallbackDetails} page */
async function inspectErrorPage({ tabId, frameId, url, error }) {
  if (error !== BLOCKED || frameId !== TOP_FRAME) return;
  await ready;
  if (!(await usesRules())) return;
  if (screen(url) === 'harmless' && !lacksList()) {
    // The request has not left, so this sends it for the first time.
    if (await releasePath(tabId, url)) await chrome.tabs.reload(tabId);
    return;
  }
  const { stop, warning } = stateOf(tabId);
  const request = stop?.url === url ? stop : stopOf({ url, method: 'GET' });
  // The error page lies behind its warning, so the Back button fails in the same way.
  const cause = warning?.url === url && warning.shown ? 'history' : request.cause;
  await showWarning(tabId, { ...request, cause, shown: true, isByRule: true });
}
