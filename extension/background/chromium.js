// The background of the Chromium build. A stopped worker is woken only for listeners that were
// added in its first turn, so every part adds its own at once and awaits `ready` inside them.

import { holdRequests, redirectToWarning } from './navigation/hold-requests.js';
import { watchDownloads } from './navigation/watch-downloads.js';
import { watchRequests } from './navigation/watch-requests.js';
import { keepRules } from './rules/keep-rules.js';
import { watchRuleHits } from './rules/watch-rule-hits.js';
import { startCommonParts } from './start.js';

// Only an install by policy may hold requests, and asking takes a turn, so both ways are set up.
holdRequests(redirectToWarning);
watchRequests();
watchDownloads();
keepRules();
watchRuleHits();
startCommonParts();
