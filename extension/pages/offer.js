// Asks whether to add the list whose link follows the '#'. No web page can open or frame this one.

import { addList } from './add-list.js';
import { ask, followOverview } from './ask.js';
import { byId, field, fill, onClick, say, text, translatePage } from './dom.js';
import { listSummary, showPrivateWindows } from './health.js';
import { hostOf } from './wording.js';

// A site can time this page to appear under a click that was meant for something else.
const ADD_DELAY_MS = 700;

const link = location.hash.slice(1);

/** @type {ReturnType<typeof setTimeout> | undefined} */
let delay;
/** @type {boolean | undefined} */
let hadList;

/** @param {import('./ask.js').Answer<'overview'>} overview */
async function show(overview) {
  const held = await ask('heldLink', link);
  const list = overview.lists.find((one) => one.link === held);
  hadList ??= Boolean(list);
  byId('question').hidden = Boolean(list) || overview.locked;
  byId('done').hidden = !list;
  if (!list) return say('title', text(overview.locked ? 'refusedByPolicy' : 'offerTitle'));
  say('title', text(hadList ? 'listAlreadyAdded' : 'offerAdded'));
  fill(byId('lists'), listSummary(list));
  showPrivateWindows(overview);
}

function showLink() {
  const { origin, pathname, hash } = new URL(link);
  const { host, looksLike } = hostOf(link);
  say('host', host);
  say('looks-like', looksLike && text('hostLooksLike', looksLike));
  say('address', origin + pathname);
  say('key', hash.replace('#key=', ''));
}

function delayAdding() {
  clearTimeout(delay);
  field('add').disabled = true;
  delay = setTimeout(() => byId('add').removeAttribute('disabled'), ADD_DELAY_MS);
}

async function closeTab() {
  const { id = -1 } = (await chrome.tabs.getCurrent()) ?? {};
  await chrome.tabs.remove(id);
}

translatePage();
showLink();
delayAdding();
document.addEventListener('visibilitychange', delayAdding);
addEventListener('hashchange', () => location.reload());
onClick(byId('add'), () => addList(link));
onClick(byId('cancel'), closeTab);
followOverview(show);
