// A dangerous frame goes, and the page around it stays. The toolbar button marks such a tab.

import { stateOf } from './tabs.js';
import { pause } from './time-limit.js';
import { judge, stops } from './verdicts.js';
import { showWarning } from './warnings.js';

/** A page that runs no script of ours for this long is holding it off, as with a loop of alerts. */
export const SCRIPT_WAIT_MS = 5000;

/**
 * Chromium freezes a tab that is long out of sight. It runs our script once it is shown again.
 * @param {number} tabId
 */
export const isFrozen = async (tabId) =>
  (await chrome.tabs.get(tabId).catch(() => undefined))?.frozen;

/**
 * Where to inject a script.
 * @param {number} tabId
 * @param {number} frameId
 */
export const inFrame = (tabId, frameId) => ({
  target: { tabId, frameIds: [frameId] },
  injectImmediately: true,
});

/** @param {number} tabId */
const markLostFrame = (tabId) => chrome.action.setBadgeText({ tabId, text: '!' });

/** Those that were held or met a rule, and so never loaded. */
export function markStoppedFrames() {
  chrome.webRequest.onErrorOccurred.addListener(
    async ({ tabId, url }) => {
      if (tabId >= 0 && stops(await judge(url))) await markLostFrame(tabId);
    },
    { urls: ['http://*/*', 'https://*/*'], types: ['sub_frame', 'object'] },
  );
}

/**
 * Only a frame that refuses to go costs the whole tab.
 * @param {number} tabId
 * @param {import('./tab-state.js').Suspect} suspect
 */
export async function emptyFrame(tabId, suspect) {
  const { frameId } = suspect;
  markLostFrame(tabId);
  // The frame may be gone already.
  chrome.scripting
    .executeScript({ ...inFrame(tabId, frameId), func: leaveForBlank })
    .catch(() => {});
  await pause(SCRIPT_WAIT_MS);
  const frame = await chrome.webNavigation.getFrame({ tabId, frameId }).catch(() => null);
  const isThere = frame && !frame.errorOccurred && frame.url !== 'about:blank';
  if (!isThere || (await isFrozen(tabId)) || !stateOf(tabId).suspects.includes(suspect)) return;
  suspect.route = 'frame';
  await showWarning(tabId, suspect);
}

/** Runs in the frame. It replaces the frame's entry in the history, so Back does not revive it. */
function leaveForBlank() {
  window.stop();
  document.documentElement?.remove();
  location.replace('about:blank');
}
