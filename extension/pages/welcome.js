// The first-run page, for a build with no list built in.

import { setUpAddList } from './add-list.js';
import { ask } from './ask.js';
import { byId, fill, say, text, translatePage } from './dom.js';
import { listSummary } from './list-summary.js';

async function show() {
  const { lists, health } = await ask('overview');
  document.body.dataset.health = health;
  if (lists.length === 0) return;
  say('title', text(`health_${health}`));
  say('advice', text(`healthAdvice_${health}`));
  fill(byId('lists'), ...lists.map(listSummary));
  byId('add-list').hidden = true;
  byId('done').hidden = false;
}

translatePage();
setUpAddList(show);
show();
