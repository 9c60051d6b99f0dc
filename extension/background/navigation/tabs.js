// Keeps each tab's state in the session, since a warning or a cover can outlast the worker.
// Await `ready` first.

import { ready } from '../lists/protection.js';
import { saveSession, session } from './session.js';
import { isIdle, newTabState } from './tab-state.js';

/** @typedef {import('./tab-state.js').TabState} TabState */

/** @param {number} tabId */
export const stateOf = (tabId) => session.tabs[tabId] ?? newTabState();

export const tabsWithState = () => Object.keys(session.tabs).map(Number);

/**
 * Applies one of the events of tab-state.js. A tab that meets nothing suspect costs no write.
 * @template {unknown[]} Details
 * @template Result
 * @param {number} tabId
 * @param {(tab: TabState, ...details: Details) => Result} event
 * @param {Details} details
 */
export function tell(tabId, event, ...details) {
  const tab = stateOf(tabId);
  const result = event(tab, ...details);
  if (isIdle(tab)) {
    forgetTab(tabId);
  } else {
    session.tabs[tabId] = tab;
    saveSession();
  }
  return result;
}

/**
 * @param {number} oldId
 * @param {number} newId
 */
export function renumberTab(oldId, newId) {
  const tab = stateOf(oldId);
  delete session.tabs[oldId];
  session.tabs[newId] = tab;
  saveSession();
}

/** @param {number} tabId */
function forgetTab(tabId) {
  if (!(tabId in session.tabs)) return;
  delete session.tabs[tabId];
  saveSession();
}

export function forgetClosedTabs() {
  chrome.tabs.onRemoved.addListener((tabId) => ready.then(() => forgetTab(tabId)));
}

/**
 * Chromium names the page that began a request `initiator`, and Firefox `originUrl`.
 * @param {{ url: string, method: string, initiator?: string, originUrl?: string }} request
 * @returns {import('./tab-state.js').Stop} for a request that has not left
 */
export const stopOf = ({ url, method, initiator, originUrl }) => ({
  url,
  route: method === 'GET' ? 'link' : 'form',
  cause: initiator || originUrl ? 'page' : 'person',
  shown: false,
});
