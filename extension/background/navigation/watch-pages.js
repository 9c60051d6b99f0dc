// Pages that arrive with no request to see: from a site's service worker, a prefetch, the back and
// forward cache or `pushState`. Also those that were open before a list covered them.

import { onChange } from '../lists/protection.js';
import { isWebUrl } from './warning-address.js';
import { confirmInPlace } from './warnings.js';

export function watchPages() {
  chrome.webNavigation.onCommitted.addListener(inspect);
  chrome.webNavigation.onHistoryStateUpdated.addListener(inspect);
  // Not awaited: nothing else should wait for other tabs' confirmations.
  onChange('coverage', async () => void inspectOpenTabs());
}

/** @param {chrome.webNavigation.WebNavigationTransitionCallbackDetails} page */
async function inspect(page) {
  // A prerendered page commits a second time when it is shown.
  if (page.documentLifecycle === 'prerender' || !isWebUrl(page.url)) return;
  await confirmInPlace(page, page.frameId === 0 ? 'link' : 'frame');
}

async function inspectOpenTabs() {
  const timeStamp = Date.now();
  for (const { id: tabId = 0 } of await chrome.tabs.query({ discarded: false })) {
    // The tab may have closed meanwhile.
    const frames = await chrome.webNavigation.getAllFrames({ tabId }).catch(() => null);
    for (const { url, frameId, errorOccurred, documentLifecycle = 'active' } of frames ?? []) {
      if (errorOccurred || documentLifecycle !== 'active' || !isWebUrl(url)) continue;
      confirmInPlace({ tabId, url, timeStamp }, frameId === 0 ? 'openTab' : 'frame');
    }
  }
}
