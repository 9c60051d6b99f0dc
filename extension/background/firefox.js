// The background of the Firefox build, where every request can be held until its verdict is in.

import { holdRequests, warnInFirefox } from './navigation/hold-requests.js';
import { startCommonParts } from './start.js';

holdRequests(warnInFirefox);
startCommonParts();
