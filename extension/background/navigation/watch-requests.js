// Ordinary Chromium cannot hold a request. For one that the rules missed, the check begins as it
// leaves, and is often over before the answer arrives.

import { ready } from '../lists/protection.js';
import { settle } from './suspects.js';
import { requested } from './tab-state.js';
import { stopOf, tell } from './tabs.js';
import { screen } from './verdicts.js';

export function watchRequests() {
  // Unlike onBeforeRequest, this is not raised for a request that a rule has stopped.
  chrome.webRequest.onSendHeaders.addListener(
    inspect,
    { urls: ['http://*/*', 'https://*/*'], types: ['main_frame', 'sub_frame', 'object'] },
    ['requestHeaders'],
  );
}

/** @param {chrome.webRequest.OnSendHeadersDetails} request */
async function inspect(request) {
  const { tabId, frameId, requestId, url, type } = request;
  // An <object> that is no frame is requested in the name of the page that holds it.
  const isNavigation = type === 'main_frame' || request.frameType === 'sub_frame';
  if (tabId < 0 || !isNavigation || isSpeculative(request)) return;
  await ready;
  const { route, cause } = stopOf(request);
  const suspect = tell(
    tabId,
    requested,
    { frameId, requestId, url, cause, route: route === 'form' ? 'sentForm' : route },
    screen(url) !== 'harmless',
  );
  if (suspect) await settle(tabId, suspect);
}

/**
 * Prefetches and prerenders look like navigations of the tab that is being read.
 * @param {chrome.webRequest.OnSendHeadersDetails} request
 */
function isSpeculative({ documentLifecycle, requestHeaders = [] }) {
  return (
    documentLifecycle === 'prerender' ||
    requestHeaders.some(({ name }) => name.toLowerCase() === 'sec-purpose')
  );
}
