// The sites that the user or an administrator allows or blocks, and the warnings that were passed.

import { ask } from './ask.js';
import { button, byId, element, field, fill, onSubmit, say, text } from './dom.js';
import { removableRows } from './removable-rows.js';
import { readableHost } from './wording.js';

/** @typedef {import('./ask.js').Answer<'overview'>} Overview */

/** @returns {(overview: Overview) => void} */
export function setUpSites() {
  const showAllowed = setUpSiteForm('allowedSites');
  const showBlocked = setUpSiteForm('blockedSites');
  return ({ own, locked, mayGoOn, policySites, goneOn }) => {
    showAllowed(own.allowedSites);
    showBlocked(own.blockedSites);
    byId('allowedSites-card').hidden = locked || !mayGoOn;
    byId('blockedSites-card').hidden = locked;
    fill(byId('policy-sites'), ...policySites.map(policyCard));
    byId('gone-on').hidden = goneOn.length === 0;
    fill(byId('gone-on-rows'), ...goneOn.map(goneOnRow));
  };
}

/**
 * @param {'allowedSites' | 'blockedSites'} name
 * @returns {(entries: string[]) => void}
 */
function setUpSiteForm(name) {
  const box = field(name);
  box.oninput = () => say(`${name}-result`);
  onSubmit(`${name}-form`, async () => {
    const typed = box.value;
    const { rejected } = await ask('addSites', name, typed);
    // What could not be used stays, to be mended.
    if (box.value === typed) box.value = rejected.map(({ line }) => line).join('\n');
    say(`${name}-result`, ...rejected.map(rejection));
  });
  const showRows = removableRows(`${name}-rows`, {
    remove: (entry) => ask('removeSite', name, entry),
    restore: (entry) => ask('restoreSite', name, entry),
  });
  return (entries) => showRows(entries.map((key) => ({ key, draw: () => siteSummary(key) })));
}

/** @param {string} entry */
function siteSummary(entry) {
  const [host] = entry.split('/');
  const looks = readableHost(host);
  return element(
    'div.summary',
    element('code', looks + entry.slice(host.length)),
    element('p.quiet.small', text(`covers_${kindOf(entry)}`)),
    looks !== host && element('p.quiet.small', text('siteInPunycode', host)),
  );
}

/** @param {string} entry */
function kindOf(entry) {
  if (/^[^/]+\.ipfs(\/|$)/.test(entry)) return 'ipfs';
  if (entry.includes('?')) return 'query';
  if (entry.includes('/')) return 'path';
  if (/^[\d.]+$|^\[/.test(entry)) return 'address';
  return entry.startsWith('www.') ? 'www' : 'host';
}

/** @param {Overview['policySites'][number]} sites */
function policyCard({ verdict, entries, rejected }) {
  if (entries.length + rejected.length === 0) return undefined;
  return element(
    'div.card',
    element('h3', text(`verdict_${verdict}_policy`)),
    element('ul.rows', ...entries.map((entry) => element('li', siteSummary(entry)))),
    ...rejected.map(rejection),
  );
}

/** @param {import('../background/lists/typed-text.js').RejectedLine} rejected */
const rejection = ({ line, hasWildcard }) =>
  element('p.error', text(hasWildcard ? 'siteHasWildcard' : 'siteRejected', line));

/** @param {string} entry */
function goneOnRow(entry) {
  return element(
    'li',
    siteSummary(entry),
    button('undoGoingOn', entry, () => ask('undoGoingOn', entry)),
  );
}
