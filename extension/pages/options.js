// The options: lists, own sites, the "check a URL" box and the request log.

import { setUpAddList } from './add-list.js';
import { ask } from './ask.js';
import { button, byId, element, fill, onSubmit, say, text, translatePage } from './dom.js';
import { explanation } from './explanation.js';
import { listSummary } from './list-summary.js';
import { contactLink, formatSize, formatTime } from './wording.js';

/** @typedef {import('./ask.js').Answer<'overview'>} Overview */

const SITE_FIELDS = /** @type {const} */ (['allowedSites', 'blockedSites']);

/** @param {string} id */
const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

function showSection() {
  const sections = [...document.querySelectorAll('section')];
  const current = sections.find(({ id }) => `#${id}` === location.hash) ?? sections[0];
  for (const section of sections) section.hidden = section !== current;
  for (const link of document.querySelectorAll('nav a')) {
    link.ariaCurrent = link.getAttribute('href') === `#${current.id}` ? 'page' : null;
  }
  scrollTo(0, 0);
}

/** Draws everything but the fields that the user may be typing in. */
async function refresh() {
  const overview = await ask('overview');
  const { health, locked, mayGoOn, supportLink, lists, goneOn, requests } = overview;
  document.body.dataset.health = health;
  say('health', text(`health_${health}`));
  say('health-advice', health !== 'on' && text(`healthAdvice_${health}`));
  say('managed', locked && text('settingsLocked'));
  say(
    'support',
    supportLink && `${text('factSupport')}: `,
    supportLink && contactLink(supportLink),
  );

  fill(byId('list-rows'), ...lists.map(listRow));
  byId('add-list').hidden = byId('blockedSites-form').hidden = locked;
  byId('allowedSites-form').hidden = locked || !mayGoOn;
  fill(byId('policy-sites'), ...overview.policySites.map(policySites));
  byId('gone-on').hidden = goneOn.length === 0;
  fill(byId('gone-on-rows'), ...goneOn.map(goneOnRow));
  fill(byId('request-rows'), ...requests.map(requestRow));
  return overview;
}

/** @param {Overview['lists'][number]} list */
function listRow(list) {
  const { link, source, info } = list;
  const credits = Object.entries(info?.credits ?? {}).map((credit) => credit.join(': '));
  const summary = listSummary(list);
  summary.append(...[link, ...credits].map((line) => element('p.quiet.small', line)));
  const control =
    source === 'user'
      ? button(text('removeList'), () => ask('removeList', link).then(refresh))
      : element('span.tag', text(`source_${source}`));
  return element('li', summary, control);
}

/** @param {Overview['policySites'][number]} sites */
function policySites({ verdict, entries, rejected }) {
  return element(
    'div.card',
    element('h3', text(`verdict_${verdict}_policy`)),
    element('pre', entries.join('\n')),
    ...rejected.map((line) => element('p.error', rejection(line))),
  );
}

/** @param {{ text: string, reason: string }} line */
const rejection = (line) => text('siteRejected', line.text, line.reason);

/** @param {string} entry */
function goneOnRow(entry) {
  const undo = () => ask('undoGoingOn', entry).then(refresh);
  return element('li', element('code', entry), button(text('undoGoingOn'), undo));
}

/** @param {Overview['requests'][number]} request */
function requestRow({ at, url, status, bytes }) {
  const answer = status ? [status, bytes && formatSize(bytes)] : [text('requestUnanswered')];
  const request = element('div', text(`purpose_${purposeOf(url)}`), element('code.quiet', url));
  const cells = [formatTime(at), request, answer.filter(Boolean).join(' · ')];
  return element('tr', ...cells.map((cell) => element('td', cell)));
}

/** @param {string} url */
function purposeOf(url) {
  const { pathname } = new URL(url);
  if (pathname.endsWith('/manifest.json')) return 'manifest';
  return /\.(index|bucket)$/.test(pathname) ? 'confirm' : 'update';
}

/** @param {typeof SITE_FIELDS[number]} name */
async function saveSites(name) {
  say(`${name}-result`);
  const lines = field(name).value.split('\n');
  const sites = lines.map((line) => line.trim()).filter(Boolean);
  const { entries, rejected } = await ask('saveSites', name, sites);
  if (rejected.length) {
    const problems = [...rejected.map(rejection), text('sitesNotSaved')];
    return say(`${name}-result`, ...problems.map((problem) => element('p.error', problem)));
  }
  field(name).value = entries.join('\n');
  say(`${name}-result`, element('p.success', text('sitesSaved')));
}

async function checkUrl() {
  fill(byId('explanation'), ...explanation(await ask('explain', field('url').value.trim())));
}

async function start() {
  translatePage();
  showSection();
  addEventListener('hashchange', showSection);
  setUpAddList(refresh);
  onSubmit('check-form', checkUrl);
  byId('update').replaceWith(button(text('updateNow'), () => ask('updateLists').then(refresh)));
  chrome.storage.session.onChanged.addListener(refresh);

  const { own } = await refresh();
  for (const name of SITE_FIELDS) {
    field(name).value = own[name].join('\n');
    onSubmit(`${name}-form`, () => saveSites(name));
  }
  document.body.ariaBusy = null;

  const linkUrl = new URLSearchParams(location.search).get('linkUrl');
  if (linkUrl) {
    field('url').value = linkUrl;
    await checkUrl();
  }
}

start();
