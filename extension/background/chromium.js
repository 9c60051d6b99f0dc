// The background of the Chromium build. A stopped worker is woken only for listeners that were
// added in its first turn, so every part adds its own at once and awaits `ready` inside them.

import { holdRequests } from './navigation/hold-requests.js';
import { keepHostRules } from './navigation/host-rules.js';
import { watchDownloads } from './navigation/watch-downloads.js';
import { watchRequests } from './navigation/watch-requests.js';
import { startCommonParts } from './start.js';

// Only an install by policy may hold requests, and asking takes a turn, so both ways are set up.
holdRequests({ redirectsForms: true });
watchRequests();
watchDownloads();
keepHostRules();
startCommonParts();
