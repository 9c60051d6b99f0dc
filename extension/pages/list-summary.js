// A list's name, size and age, for the popup and the options.

import { element, text } from './dom.js';
import { failureText, formatAge, formatCount, formatSize } from './wording.js';

/** @param {import('./ask.js').Answer<'overview'>['lists'][number]} list */
export function listSummary({ link, info, failure }) {
  const size = info && text('listSize', formatCount(info.entries), formatSize(info.filterBytes));
  return element(
    'div.summary',
    element('strong', info?.name || link.split('#')[0]),
    element(
      'p.quiet',
      info ? `${size} · ${text('listAge', formatAge(info.builtAt))}` : text('listNotDownloaded'),
    ),
    info?.stale && element('p.caution', text('listStale')),
    failure && element('p.error', failureText(failure)),
  );
}
