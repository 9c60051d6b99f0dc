// What runs in both browsers: updates, the toolbar, the menu, and the answers to the pages.

import { answerPages } from './interface/commands.js';
import { keepToolbar } from './interface/toolbar.js';
import { ready, reloadSettings, settings, updateLists } from './lists/protection.js';
import { followTabs } from './navigation/warnings.js';
import { watchPages } from './navigation/watch-pages.js';

const UPDATE_MINUTES = 5;
const POLICY_WAIT_MS = 20_000;

export function startCommonParts() {
  followTabs();
  watchPages();
  keepToolbar();
  answerPages();

  chrome.runtime.onInstalled.addListener(install);
  chrome.runtime.onStartup.addListener(addMenuItem);
  chrome.alarms.onAlarm.addListener(updateLists);
  chrome.storage.onChanged.addListener(async (changes, area) => {
    if (area === 'managed' || (area === 'local' && 'settings' in changes)) await reloadSettings();
  });
  chrome.contextMenus.onClicked.addListener(({ linkUrl = '' }) => {
    chrome.tabs.create({ url: `/pages/options.html?${new URLSearchParams({ linkUrl })}#check` });
  });
  beginSession();
}

/** Runs once after the browser starts or the extension is switched on, which raises no event. */
async function beginSession() {
  const name = chrome.extension.inIncognitoContext ? 'privateBegun' : 'begun';
  if ((await chrome.storage.session.get(name))[name]) return;
  await chrome.alarms.create('update', { periodInMinutes: UPDATE_MINUTES });
  await chrome.storage.session.set({ [name]: true });
  await reloadSettings();
  await updateLists();
}

/** @param {chrome.runtime.InstalledDetails} details */
async function install({ reason }) {
  await addMenuItem();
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
