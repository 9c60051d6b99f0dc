// Firefox, and Chromium when installed by policy: a request waits for its verdict, so one to a
// listed URL never leaves. Each hop of a redirect comes here as a request of its own.

import { stopped } from './tab-state.js';
import { stopOf, tell } from './tabs.js';
import { within } from './time-limit.js';
import { judge, stops } from './verdicts.js';
import { warningAddress } from './warning-address.js';
import { showWarning, warnBeside } from './warnings.js';

/** @typedef {chrome.webRequest.OnBeforeRequestDetails} Request */

const PAGE_ANSWER_MS = 2000;

/** @param {(request: Request) => Promise<chrome.webRequest.BlockingResponse>} stopPage */
export function holdRequests(stopPage) {
  /** @param {Request} request */
  async function decide(request) {
    if (!stops(await judge(request.url))) return {};
    return request.type === 'main_frame' ? stopPage(request) : { cancel: true };
  }

  chrome.webRequest.onBeforeRequest.addListener(
    /** @type {any} The typings do not know that it may return a promise. */ (
      // Both browsers send the request if its listener fails.
      (/** @type {Request} */ request) => decide(request).catch(() => ({ cancel: true }))
    ),
    { urls: ['http://*/*', 'https://*/*'], types: ['main_frame', 'sub_frame', 'object', 'other'] },
    ['blocking'],
  );
}

/**
 * A redirect, unlike moving the tab, leaves the page alone when this is only a prefetch.
 * @param {Request} request
 */
export async function redirectToWarning(request) {
  tell(request.tabId, stopped, stopOf(request));
  return { redirectUrl: warningAddress(request.url) };
}

/**
 * Firefox forgets a page, with all that was typed into it, when its tab shows an extension's page.
 * It also shows nothing when a form is redirected to one.
 * @param {Request} request
 */
export async function warnInFirefox(request) {
  const stop = stopOf(request);
  const tab = await chrome.tabs.get(request.tabId);
  // Only the tab in front, so that no page can open warnings without end.
  if (tab.active && stop.cause === 'page' && (await holdsTypedText(request.tabId))) {
    warnBeside(stop, tab);
  } else if (stop.route === 'form') {
    showWarning(request.tabId, stop);
  } else {
    return redirectToWarning(request);
  }
  return { cancel: true };
}

/** @param {number} tabId */
async function holdsTypedText(tabId) {
  /**
   * @param {Document | ShadowRoot} root
   * @returns {boolean}
   */
  function search(root = document) {
    return [...root.querySelectorAll('*')].some((node) => {
      if (node.shadowRoot && search(node.shadowRoot)) return true;
      if (!node.matches(':read-write')) return false;
      const field = /** @type {HTMLInputElement} */ (node);
      if (field.isContentEditable) return field.textContent?.trim() !== '';
      return field.value !== field.defaultValue;
    });
  }
  const asking = chrome.scripting
    .executeScript({ target: { tabId, allFrames: true }, injectImmediately: true, func: search })
    // It is one of the browser's own pages.
    .catch(() => []);
  return (await within(PAGE_ANSWER_MS, asking))?.some((frame) => frame?.result);
}
