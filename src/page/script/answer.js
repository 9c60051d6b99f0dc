// A check's result, in words for someone who has never heard of a filter.
import { byId, element } from './dom.js';

/** @typedef {import('urlsieve').Result} Result */

const THREATS = {
  phishing: 'a fake site that steals passwords or card numbers',
  malware: 'a source of harmful software',
  scam: 'a scam',
  other: 'dangerous',
};

/**
 * @param {Result['verdict']} tone
 * @param {string} headline
 * @param {string} text
 * @param {...Node} details
 */
export function notice(tone, headline, text, ...details) {
  const made = element('div', element('strong', headline), ` ${text}`, ...details);
  made.className = `notice ${tone}`;
  return made;
}

/**
 * A link to the list's contact. An e-mail starts with what the operator needs to know.
 * @param {Result} result
 * @returns {Node[]}
 */
function appeal({ entry, feeds = [] }) {
  const contact = byId('contact').querySelector('a');
  if (!contact) return [];
  const link = element('a', 'Report a mistake');
  link.href = contact.href;
  link.target = '_blank';
  if (link.protocol === 'mailto:') {
    const list = byId('name').textContent;
    const subject = encodeURIComponent(`Listed by mistake: ${entry}`);
    const body = encodeURIComponent(
      `List: ${list}\nEntry: ${entry}\nSource: ${feeds.join(', ')}\n\n`,
    );
    link.search = `subject=${subject}&body=${body}`;
  }
  return [element('p', link)];
}

/** @param {Result} result */
function listed(result) {
  const facts = Object.entries({
    'Leads to': result.target,
    'Listed as': result.entry,
    Source: result.feeds?.join(', '),
    Since: result.since,
  }).flatMap(([name, value]) =>
    value ? [element('dt', name), element('dd', element('bdi', value))] : [],
  );
  const reported = result.widened ? 'A page on this site' : 'It';
  const text = `${reported} was reported as ${THREATS[result.category ?? 'other']}.`;
  return notice(
    'listed',
    'Do not open this link.',
    text,
    element('dl', ...facts),
    ...appeal(result),
  );
}

/** @param {Result} result */
export function answerFor(result) {
  switch (result.verdict) {
    case 'listed':
      return listed(result);
    case 'clean':
      return notice('clean', 'Not on this list.', 'A new scam may not have been reported yet.');
    case 'unconfirmed':
      return notice(
        'unconfirmed',
        'This link may be listed.',
        `It could not be confirmed, so do not open it yet. Try again later (${result.cause}).`,
      );
    default:
      return notice('invalid', 'That is not a web address.', 'Paste one such as www.example.com.');
  }
}
