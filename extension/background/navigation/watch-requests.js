// Ordinary Chromium, for what the host rules miss: the request cannot be held, so the tab leaves on
// the filter's hit, usually before the answer arrives, and the warning page does the confirming.

import { ready } from '../lists/protection.js';
import { screen } from './verdicts.js';
import { WARNING_PAGE } from './warning-address.js';
import { confirmInPlace, isBackFromWarning, noteStop, routeOf, showWarning } from './warnings.js';

const urls = ['http://*/*', 'https://*/*'];

export function watchRequests() {
  // Unlike onBeforeRequest, this is not raised for a request that a host rule has stopped.
  chrome.webRequest.onSendHeaders.addListener(
    inspect,
    { urls, types: ['main_frame', 'sub_frame', 'object'] },
    ['requestHeaders'],
  );
  chrome.webRequest.onBeforeRedirect.addListener(
    (request) => {
      if (request.redirectUrl.startsWith(WARNING_PAGE)) noteStop(request, routeOf(request));
    },
    { urls, types: ['main_frame'] },
  );
}

/** @param {chrome.webRequest.OnSendHeadersDetails} request */
async function inspect(request) {
  await ready;
  const suspicion = screen(request.url);
  if (suspicion === 'harmless' || request.tabId < 0 || isSpeculative(request)) return;

  if (request.type !== 'main_frame') await confirmInPlace(request, 'frame');
  else if (routeOf(request) === 'form') await confirmInPlace(request, 'sentForm');
  else if (suspicion === 'doubtful') await confirmInPlace(request, 'link');
  // The Back button is dealt with when its page commits.
  else if (!isBackFromWarning(request)) await showWarning(request, 'link');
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
