// The background of the Firefox build, where every request can be held until its verdict is in.

import { holdRequests } from './navigation/hold-requests.js';
import { startCommonParts } from './start.js';

// Firefox shows nothing when a form post is redirected to an extension's page.
holdRequests({ redirectsForms: false });
startCommonParts();
