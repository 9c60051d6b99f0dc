// Firefox, and Chromium when installed by policy: a request waits for its verdict, so one to a
// listed URL never leaves. Each hop of a redirect comes here as a request of its own.

import { judge, stops } from './verdicts.js';
import { warningAddress } from './warning-address.js';
import { noteStop, routeOf, showWarning } from './warnings.js';

/** @param {{ redirectsForms: boolean }} browser */
export function holdRequests({ redirectsForms }) {
  /** @param {chrome.webRequest.OnBeforeRequestDetails} request */
  async function decide(request) {
    if (!stops(await judge(request.url))) return {};
    if (request.type !== 'main_frame') return { cancel: true };

    const route = routeOf(request);
    if (route === 'form' && !redirectsForms) {
      showWarning(request, route);
      return { cancel: true };
    }
    // A redirect, unlike moving the tab, leaves the page alone when this is only a prefetch.
    noteStop(request, route);
    return { redirectUrl: warningAddress(request.url) };
  }

  chrome.webRequest.onBeforeRequest.addListener(
    /** @type {any} The typings do not know that it may return a promise. */ (decide),
    { urls: ['http://*/*', 'https://*/*'], types: ['main_frame', 'sub_frame', 'object', 'other'] },
    ['blocking'],
  );
}
