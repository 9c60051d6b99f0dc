// What the person sees of the extension: its pages, its toolbar button and its menu item.

import { ready, settings } from '../lists/protection.js';
import { answerPages } from './commands.js';
import { watchListPages } from './offers.js';
import { keepToolbar } from './toolbar.js';

const POLICY_WAIT_MS = 20_000;

export function startInterface() {
  answerPages();
  watchListPages();
  keepToolbar();
  chrome.runtime.onInstalled.addListener(addMenuItem);
  chrome.runtime.onInstalled.addListener(welcome);
  chrome.runtime.onStartup.addListener(addMenuItem);
  chrome.contextMenus.onClicked.addListener(({ linkUrl = '' }) => {
    chrome.tabs.create({ url: `/pages/options.html?${new URLSearchParams({ linkUrl })}#check` });
  });
}

/** @param {chrome.runtime.InstalledDetails} details */
async function welcome({ reason }) {
  if (reason !== 'install') return;
  // Chromium hands a new extension its policy some seconds after starting it.
  if ((await chrome.management.getSelf()).installType === 'admin') {
    await new Promise((resolve) => setTimeout(resolve, POLICY_WAIT_MS));
  }
  await ready;
  if (settings.lists.length === 0 && !settings.locked) {
    await chrome.tabs.create({ url: '/pages/welcome.html' });
  }
}

async function addMenuItem() {
  await chrome.contextMenus.removeAll();
  chrome.contextMenus.create({
    id: 'check',
    title: chrome.i18n.getMessage('menuCheckLink'),
    contexts: ['link'],
    targetUrlPatterns: ['*://*/*'],
  });
}
