// The settings: lists, own sites, the explanation and the request log.

import { setUpLinkForm } from './add-list.js';
import { ask, followOverview } from './ask.js';
import { byId, element, fill, say, text, translatePage } from './dom.js';
import { setUpExplanation, withdrawOldAnswer } from './explanation.js';
import { listSummary, setUpUpdate, showHealth, showPrivateWindows, showUpdate } from './health.js';
import { setUpSites } from './own-sites.js';
import { removableRows } from './removable-rows.js';
import { contactLink, formatSize, formatTime } from './wording.js';

/** @typedef {import('./ask.js').Answer<'overview'>} Overview */

const showSites = setUpSites();
const showLists = removableRows('list-rows', {
  remove: (link) => ask('removeList', link),
  restore: (link) => ask('restoreList', link),
});

function showSection() {
  const sections = [...document.querySelectorAll('section')];
  const current = sections.find(({ id }) => `#${id}` === location.hash) ?? sections[0];
  for (const section of sections) section.hidden = section !== current;
  for (const link of document.querySelectorAll('nav a')) {
    link.ariaCurrent = link.getAttribute('href') === `#${current.id}` ? 'page' : null;
  }
  scrollTo(0, 0);
}

/** @param {Overview} overview */
function show(overview) {
  const { locked, supportLink, lists, requests } = overview;
  showHealth(overview);
  showPrivateWindows(overview);
  say('managed', locked && text('settingsLocked'));
  say('support', ...(supportLink ? [`${text('factSupport')}: `, contactLink(supportLink)] : []));

  showLists(lists.map(listRow));
  showUpdate(overview);
  byId('add-list').hidden = locked;
  showSites(overview);
  withdrawOldAnswer(overview);
  fill(byId('request-rows'), ...requests.map(requestRow));
  document.body.ariaBusy = null;
}

/** @param {Overview['lists'][number]} list */
function listRow(list) {
  const { link, source, info } = list;
  const credits = Object.entries(info?.credits ?? {}).map((credit) => credit.join(': '));
  const draw = () =>
    element(
      'div',
      listSummary(list),
      ...[link, ...credits].map((line) => element('p.exact.quiet.small', line)),
    );
  return { key: link, draw, fixedBy: source === 'user' ? undefined : source };
}

/** @param {Overview['requests'][number]} request */
function requestRow({ at, purpose, url, redirectedTo, status, bytes }) {
  return element(
    'li',
    element('p', text(`purpose_${purpose}`)),
    element('p.quiet', `${formatTime(at)} · ${answerText(status, bytes)}`),
    element('code.quiet', url),
    redirectedTo && element('p.caution', text('requestRedirected')),
    redirectedTo && element('code', redirectedTo),
  );
}

/**
 * @param {number | undefined} status
 * @param {number | undefined} bytes
 */
function answerText(status, bytes) {
  if (status === undefined) return text('requestWaiting');
  if (status === 0) return text('requestUnanswered');
  if (status !== 200) return text('requestFailed', status);
  return bytes ? formatSize(bytes) : text('requestAnswered');
}

translatePage();
showSection();
addEventListener('hashchange', showSection);
setUpLinkForm();
setUpExplanation(new URLSearchParams(location.search).get('linkUrl'));
setUpUpdate(followOverview(show));
