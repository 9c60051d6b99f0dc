// A list's own page offers the list with one click. The link is the tab's address, and the click
// only opens the extension's page that asks the person.

import { normalizeLink } from 'urlsieve';
import { within } from '../navigation/time-limit.js';
import { heldLink } from './setting-commands.js';

// A frozen tab runs no script until it is shown.
const ANSWER_WAIT_MS = 2000;

export function watchListPages() {
  // Any other event would be one more for every page. The script waits for the page to load.
  chrome.webNavigation.onCommitted.addListener(({ tabId, frameId, url }) => {
    if (frameId === 0 && url.includes('#')) offeredLink({ id: tabId, url });
  });
  chrome.runtime.onInstalled.addListener(async () => {
    for (const tab of await chrome.tabs.query({ discarded: false })) offeredLink(tab);
  });
  chrome.runtime.onMessage.addListener((message, { tab }) => {
    const link = message === 'offerList' && linkAt(tab?.url);
    if (link)
      chrome.tabs.create({
        url: `/pages/offer.html#${link}`,
        openerTabId: tab?.id,
        windowId: tab?.windowId,
      });
  });
}

/**
 * @param {chrome.tabs.Tab[]} tabs
 * @returns {Promise<string[]>} the links of the lists that they offer, unless already added
 */
export async function listsOfferedIn(tabs) {
  const links = new Set(await Promise.all(tabs.map(offeredLink)));
  return [...links].flatMap((link) => (link && !heldLink(link) ? [link] : []));
}

/** @param {string} [address] */
function linkAt(address = '') {
  try {
    return normalizeLink(address);
  } catch {
    return undefined;
  }
}

/**
 * Only a page whose address has the form of a list's link is looked into.
 * @param {{ id?: number, url?: string }} tab
 */
async function offeredLink({ id: tabId = -1, url }) {
  const link = linkAt(url);
  if (!link) return undefined;
  const asking = chrome.scripting.executeScript({ target: { tabId }, func: revealAddButton });
  // It rejects for an error page, and when the tab has moved on.
  const answers = await within(ANSWER_WAIT_MS, asking).catch(() => undefined);
  return answers?.[0]?.result ? link : undefined;
}

/** Runs in the tab. @returns whether that shows a list's page */
function revealAddButton() {
  if (!document.querySelector('meta[name="urlsieve-list"]')) return false;
  const button = document.getElementById('urlsieve-add');
  if (!button) return true;
  button.hidden = false;
  button.onclick = (click) => {
    click.preventDefault();
    if (click.isTrusted && click.detail <= 1) chrome.runtime.sendMessage('offerList');
  };
  return true;
}
