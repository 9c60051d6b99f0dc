// How protection stands: overall, and list by list.

import { ask } from './ask.js';
import { byId, element, onClick, say, text } from './dom.js';
import { failureNotice, formatAge, formatEntries, formatSize } from './wording.js';

/** @typedef {import('./ask.js').Answer<'overview'>} Overview */

const UP_TO_DATE_SHOWN_MS = 20_000;

let updatedAt = 0;

/** @param {Overview} overview */
export function showHealth({ health, lists }) {
  const isWaiting = health === 'noList' && lists.length > 0;
  document.body.dataset.health = health;
  say('health', text(`health_${health}`));
  say('health-advice', health !== 'on' && text(`healthAdvice_${isWaiting ? 'waiting' : health}`));
}

/** @param {Overview} overview */
export function showPrivateWindows({ coversPrivateWindows }) {
  const browser = location.protocol === 'moz-extension:' ? 'firefox' : 'chromium';
  const notice = [
    element('strong', text('privateWindows')),
    ' ',
    text(`privateWindows_${browser}`),
  ];
  say('private-windows', ...(coversPrivateWindows ? [] : notice));
}

/** @param {() => Promise<void>} refresh */
export function setUpUpdate(refresh) {
  onClick(byId('update'), async () => {
    updatedAt = 0;
    say('updated');
    await ask('updateLists');
    updatedAt = Date.now();
    await refresh();
  });
}

/** @param {Overview} overview */
export function showUpdate({ lists }) {
  const areCurrent = lists.every(({ info, failure }) => info && !info.stale && !failure);
  if (!areCurrent || lists.length === 0) updatedAt = 0;
  byId('update').hidden = lists.length === 0;
  say('updated', Date.now() - updatedAt < UP_TO_DATE_SHOWN_MS && text('listsUpToDate'));
}

/** @param {Overview['lists'][number]} list */
export function listSummary({ link, info, failure }) {
  const facts = info && [
    formatEntries(info.entries),
    formatSize(info.filterBytes),
    text('listAge', formatAge(info.builtAt)),
  ];
  return element(
    'div.summary',
    element('strong', element('bdi', info?.name || link.split(/[?#]/)[0])),
    element('p.quiet', facts?.join(' · ') ?? text('listNotDownloaded')),
    info?.stale && element('p.caution', text('listStale')),
    failure && failureNotice(failure),
  );
}
