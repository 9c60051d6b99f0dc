// The toolbar's popup: this tab's status and the state of the lists.

import { showOffers } from './add-list.js';
import { plainAnswer } from './answer.js';
import { ask, followOverview } from './ask.js';
import { button, byId, element, fill, say, text, translatePage } from './dom.js';
import { listSummary, setUpUpdate, showHealth, showUpdate } from './health.js';
import { hostOf } from './wording.js';

const THIS_TAB = { active: true, currentWindow: true };

const tabId = chrome.tabs.query(THIS_TAB).then(([{ id = -1 }]) => id);

/** What the tab's verdict rests on. Asking about the tab at each refresh could send a request each time. */
let shownBasis = '';

/** @param {import('./ask.js').Answer<'overview'>} overview */
function show(overview) {
  showHealth(overview);
  fill(byId('lists'), ...overview.lists.map(listSummary));
  showUpdate(overview);
  say('private-windows', !overview.coversPrivateWindows && text('privateWindows'));
  if (overview.basis === shownBasis) return;
  shownBasis = overview.basis;
  showTab();
  showOffers(THIS_TAB);
}

async function showTab() {
  const basis = shownBasis;
  say('tab', element('p.quiet', text('title_checking')));
  const tab = await ask('describeTab', await tabId);
  if (basis !== shownBasis) return;
  if (!tab) return say('tab', element('p.quiet', text('tabNotWeb')));

  const { url, goneOn, lostFrame } = tab;
  const undo = () => Promise.all(goneOn.map((entry) => ask('undoGoingOn', entry)));
  say(
    'tab',
    element('strong.host', hostOf(url).host),
    ...plainAnswer(tab),
    lostFrame && element('p.caution', text('tabLostFrame')),
    goneOn.length > 0 && button('undoGoingOn', goneOn.join(', '), undo),
  );
}

translatePage();
byId('options').onclick = () => chrome.runtime.openOptionsPage();
setUpUpdate(followOverview(show));
