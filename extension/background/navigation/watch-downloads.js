// Chromium keeps some downloads from webRequest, and begins others before their verdict. Such a
// download is paused, never fetched again, and deleted if it proves dangerous.

import { ready } from '../lists/protection.js';
import { downloaded } from './tab-state.js';
import { tabsWithState, tell } from './tabs.js';
import { judge, outcomeOf, screen } from './verdicts.js';
import { tabWarningOf, warnBeside } from './warnings.js';

export function watchDownloads() {
  // onDeterminingFilename could hold the file back, but a listener there makes Chromium disregard
  // the file names that other extensions ask for.
  chrome.downloads.onCreated.addListener(inspect);
}

/** @param {chrome.downloads.DownloadItem} download */
async function inspect({ id, state, url, finalUrl }) {
  // Old downloads are announced again when the browser starts.
  if (state !== 'in_progress') return;
  await ready;
  const hops = tabsWithState().flatMap((tabId) => tell(tabId, downloaded, finalUrl));
  // A file that a page made is named by that page's origin.
  const addresses = [url, ...hops, finalUrl].map((one) => one.replace(/^(blob|filesystem):/, ''));
  const urls = [...new Set(addresses)].filter((one) => screen(one) !== 'harmless');
  if (urls.length === 0) return;

  // A small file may be complete already.
  await chrome.downloads.pause(id).catch(() => {});
  const outcomes = (await Promise.all(urls.map((one) => judge(one)))).map(outcomeOf);
  const dangerous = urls[outcomes.indexOf('dangerous')];
  const unconfirmed = urls[outcomes.indexOf('unconfirmed')];
  if (!dangerous && !unconfirmed) return resumeDownload(id);

  const wasStopped = (await stateOfDownload(id)) === 'interrupted';
  if (!dangerous && !wasStopped)
    return warn({ url: unconfirmed, route: 'heldDownload', downloadId: id });
  await discardDownload(id);
  // The click that began the download may have led to a warning too.
  const warningTab = await tabWarningOf(urls);
  if (warningTab) await chrome.tabs.update(warningTab, { active: true });
  else await warn({ url: dangerous ?? unconfirmed, route: 'download' });
}

/** @param {Omit<import('./tab-state.js').Stop, 'cause' | 'shown'>} stop */
async function warn(stop) {
  const [opener] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
  await warnBeside({ ...stop, cause: 'person', shown: false }, opener);
}

/** @param {number} id */
const stateOfDownload = async (id) => (await chrome.downloads.search({ id }))[0]?.state;

/** @param {number} id */
export async function resumeDownload(id) {
  // It may have been complete before it could be paused.
  await chrome.downloads.resume(id).catch(() => {});
}

/** @param {number} id */
export async function discardDownload(id) {
  await chrome.downloads.cancel(id);
  const state = await stateOfDownload(id);
  // One that is being moved into place can no longer be cancelled, and is not yet complete.
  if (state === 'in_progress') await discardDownload(id);
  // The file may be gone already, which must not keep the warning back.
  if (state === 'complete') await chrome.downloads.removeFile(id).catch(console.error);
}
