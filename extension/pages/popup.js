// The toolbar's popup: this tab's status and the state of the lists.

import { ask } from './ask.js';
import { button, byId, element, fill, say, text, translatePage, whileBusy } from './dom.js';
import { listSummary } from './list-summary.js';
import { hostOf, verdictLabel } from './wording.js';

async function showLists() {
  const { health, lists } = await ask('overview');
  document.body.dataset.health = health;
  say('health', text(`health_${health}`));
  say('health-advice', health !== 'on' && text(`healthAdvice_${health}`));
  fill(byId('lists'), ...lists.map(listSummary));
  byId('update').hidden = lists.length === 0;
  return lists;
}

async function showTab() {
  const [{ id = -1 }] = await chrome.tabs.query({ active: true, currentWindow: true });
  const tab = await ask('describeTab', id);
  if (!tab) return say('tab', element('p.quiet', text('tabNotWeb')));

  const { url, finding, goneOn, lostFrame } = tab;
  const status = goneOn.length ? text('tabGoneOn') : verdictLabel(finding);
  const undo = async () => {
    for (const entry of goneOn) await ask('undoGoingOn', entry);
    await showTab();
  };
  say(
    'tab',
    element('strong.host', hostOf(url).host),
    element(`p.verdict.${goneOn.length ? 'listed' : finding.verdict}`, status),
    lostFrame && element('p.caution', text('tabLostFrame')),
    goneOn.length > 0 && button(text('undoGoingOn'), undo),
  );
}

async function updateNow() {
  say('updated');
  await ask('updateLists');
  const lists = await showLists();
  say('updated', lists.every(({ failure }) => !failure) && text('listsUpToDate'));
}

translatePage();
byId('update').onclick = () => whileBusy(byId('update'), updateNow);
byId('options').onclick = () => chrome.runtime.openOptionsPage();
showLists();
showTab();
