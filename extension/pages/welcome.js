// The first-run page, for a build with no list built in.

import { setUpLinkForm, showOffers } from './add-list.js';
import { followOverview } from './ask.js';
import { byId, fill, translatePage } from './dom.js';
import { listSummary, showHealth, showPrivateWindows } from './health.js';

translatePage();
setUpLinkForm();
followOverview(async (overview) => {
  const { lists, health } = overview;
  showHealth(overview);
  showPrivateWindows(overview);
  fill(byId('lists'), ...lists.map(listSummary));
  byId('begin').hidden = lists.length > 0;
  byId('done').hidden = lists.length === 0;
  byId('all-set').hidden = health !== 'on';
  await showOffers({ discarded: false });
});
