// The background of the Firefox build, where every request can be held until its verdict is in.

import { ready } from './lists/protection.js';
import { holdRequests, warnInFirefox } from './navigation/hold-requests.js';
import { session } from './navigation/session.js';
import { warnAgain } from './navigation/verdicts.js';
import { startCommonParts } from './start.js';

holdRequests(warnInFirefox);
startCommonParts();

// Private windows share this background, but what was passed in them ends with the last of them.
chrome.windows.onRemoved.addListener(async (closedId) => {
  await ready;
  if (session.goneOnPrivately.length === 0) return;
  const windows = await chrome.windows.getAll();
  if (windows.some(({ id, incognito }) => incognito && id !== closedId)) return;
  await warnAgain(session.goneOnPrivately);
});
