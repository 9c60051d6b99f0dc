// Covers a page whose verdict is not in, so that it takes no input. The background puts this into
// the page's frame, each time that it wants the cover to ask for the verdict.

import { Cover } from './cover/cover.js';

/** The page's scripts have a different global object. @type {{ cover?: Cover }} */
const scope = /** @type {any} */ (globalThis);

// An element of the page whose id is "cover" shows here too.
if (scope.cover?.isUp !== true) scope.cover = new Cover();
scope.cover.ask('verdict');
