// Gets the warning onto the screen, whatever the page that is there does against it.

import { isLeavingSuspect, stopped } from './tab-state.js';
import { renumberTab, stateOf, tell } from './tabs.js';
import { pause } from './time-limit.js';
import { warnedUrl, warningAddress } from './warning-address.js';

/** @typedef {import('./tab-state.js').Stop} Stop */

const PATIENCE_MS = 1500;

/** Verdicts come in bursts, and a second move would put a second warning in the history. */
const underWay = new WeakSet();

/**
 * Moves a tab to the warning.
 * @param {number} tabId
 * @param {Stop} stop
 */
export async function showWarning(tabId, stop) {
  const current = stateOf(tabId).stop;
  if ((current && underWay.has(current)) || !tell(tabId, stopped, stop)) return;
  underWay.add(stop);
  await insist(tabId, stop);
  underWay.delete(stop);
}

/**
 * A suspect page that holds on to its tab, with a leave prompt or a loop of alerts, meets more force
 * each time. Firefox gives in when it is asked again, and Chromium when the page is discarded.
 * @param {number} tabId
 * @param {Stop} stop
 */
async function insist(tabId, stop) {
  let id = tabId;
  for (const move of [navigate, navigate, discardPage, replaceTab]) {
    // The tab may have closed, or may be one that cannot be discarded.
    id = await move(id, stop).catch(() => id);
    await pause(PATIENCE_MS);
    const tab = stateOf(id);
    // The prompt of a harmless page is for the person to answer.
    if (tab.stop !== stop || !stop.shown || !isLeavingSuspect(tab)) return;
  }
}

/**
 * @param {number} tabId
 * @param {Stop} stop
 */
async function navigate(tabId, stop) {
  await chrome.tabs.update(tabId, { url: warningAddress(stop.url) });
  return tabId;
}

/**
 * Ends the page without asking it, and keeps the tab's history. The tab may get a new id.
 * @param {number} tabId
 * @param {Stop} stop
 */
async function discardPage(tabId, stop) {
  const id = (await chrome.tabs.discard(tabId))?.id ?? tabId;
  renumberTab(tabId, id);
  return navigate(id, stop);
}

/**
 * @param {number} tabId
 * @param {Stop} stop
 */
async function replaceTab(tabId, stop) {
  const { windowId, index, active } = await chrome.tabs.get(tabId);
  const id = await openWarning({ ...stop, shown: false }, { windowId, index, active });
  await chrome.tabs.remove(tabId);
  return id;
}

/**
 * @param {Stop} stop
 * @param {chrome.tabs.CreateProperties} place
 */
async function openWarning(stop, place) {
  const { id = 0 } = await chrome.tabs.create({ ...place, url: warningAddress(stop.url) });
  tell(id, stopped, stop);
  return id;
}

/**
 * Warns in a new tab, from which Back to safety returns to `opener`.
 * @param {Stop} stop
 * @param {chrome.tabs.Tab} [opener]
 */
export async function warnBeside(stop, opener) {
  const place = { windowId: opener?.windowId, openerTabId: opener?.id };
  // A popup window takes no second tab.
  await openWarning(stop, place).catch(() => openWarning(stop, {}));
}

/**
 * @param {string[]} urls
 * @returns {Promise<number | undefined>} a tab that shows the warning of one, or is about to
 */
export async function tabWarningOf(urls) {
  const tab = (await chrome.tabs.query({})).find(({ pendingUrl, url = '' }) =>
    urls.includes(warnedUrl(pendingUrl ?? url) ?? ''),
  );
  return tab?.id;
}
