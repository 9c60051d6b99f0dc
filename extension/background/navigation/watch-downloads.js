// Chromium keeps some downloads from webRequest, and saves others before the tab can leave.

import { judge, stops } from './verdicts.js';
import { warnOfDownload } from './warnings.js';

export function watchDownloads() {
  // onDeterminingFilename could hold the file back, but a listener there makes Chromium disregard
  // the file names that other extensions ask for.
  chrome.downloads.onCreated.addListener(inspect);
}

/** @param {chrome.downloads.DownloadItem} download */
async function inspect({ id, state, url, finalUrl, startTime }) {
  // Old downloads are announced again when the browser starts.
  if (state !== 'in_progress') return;
  const urls = [url, finalUrl];
  const stopped = (await Promise.all(urls.map((each) => judge(each)))).findIndex(stops);
  if (stopped < 0) return;

  await discard(id);
  await warnOfDownload(urls, urls[stopped], Date.parse(startTime));
}

/** @param {number} id */
async function discard(id) {
  await chrome.downloads.cancel(id);
  const [download] = await chrome.downloads.search({ id });
  // One that is being moved into place can no longer be cancelled, and is not yet complete.
  if (download?.state === 'in_progress') await discard(id);
  if (download?.state === 'complete') await chrome.downloads.removeFile(id);
}
