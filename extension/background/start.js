// What runs in both browsers: the updates, the watch on pages, and the interface.

import { startInterface } from './interface/start.js';
import { announce, ready, reloadSettings, updateLists } from './lists/protection.js';
import { answerContentScripts } from './navigation/covers.js';
import { markStoppedFrames } from './navigation/frames.js';
import { session } from './navigation/session.js';
import { forgetClosedTabs } from './navigation/tabs.js';
import { watchPages } from './navigation/watch-pages.js';

const UPDATE_MINUTES = 5;

export function startCommonParts() {
  forgetClosedTabs();
  watchPages();
  markStoppedFrames();
  answerContentScripts();
  startInterface();

  chrome.alarms.onAlarm.addListener(updateLists);
  chrome.storage.onChanged.addListener(async (changes, area) => {
    if (area === 'managed' || (area === 'local' && 'settings' in changes)) await reloadSettings();
  });
  beginSession();
}

/**
 * Runs once after the browser starts, a first private window opens, or the extension is switched
 * on, which raises no event.
 */
async function beginSession() {
  await ready;
  if (session.hasBegun) return;
  await chrome.alarms.create('update', { periodInMinutes: UPDATE_MINUTES });
  session.hasBegun = true;
  // This also looks at the open tabs: the URL that starts Chromium gets past its rules.
  await announce('coverage');
  await updateLists();
}
