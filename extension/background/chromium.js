// The background of the Chromium build. A stopped worker is woken only for listeners that were
// added in its first turn, so every part adds its own at once and awaits `ready` inside them.

import { holdRequests } from './hold-requests.js';
import { keepHostRules } from './host-rules.js';
import { startCommonParts } from './start.js';
import { watchDownloads } from './watch-downloads.js';
import { watchRequests } from './watch-requests.js';

// Only an install by policy may hold requests, and asking takes a turn, so both ways are set up.
holdRequests({ redirectsForms: true });
watchRequests();
watchDownloads();
keepHostRules();
startCommonParts();
