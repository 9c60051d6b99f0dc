// How hosts, dates, sizes, verdicts and failures are put to the reader.

import { toUnicode } from 'punycode';
import { element, text } from './dom.js';

const LONGEST_TARGET_SHOWN = 300;

const locale = chrome.i18n.getUILanguage();

/**
 * The host as the network knows it. An international name can pass for another, so its Punycode
 * comes first and its looks second.
 * @param {string} url
 */
export function hostOf(url) {
  const host = new URL(url).hostname;
  try {
    return { host, looksLike: host.includes('xn--') ? toUnicode(host) : undefined };
  } catch {
    return { host };
  }
}

/**
 * Operators write these, so only https: and e-mail addresses become links.
 * @param {string} contact
 * @param {Record<string, string>} [draft] the `subject` and `body` that an e-mail starts with
 */
export function contactLink(contact, draft = {}) {
  const fields = Object.entries(draft).map(
    ([name, value]) => `${name}=${encodeURIComponent(value)}`,
  );
  const query = fields.length ? `?${fields.join('&')}` : '';
  const email = /^(?:mailto:)?([\w.+-]+@[\w.-]+)$/.exec(contact)?.[1];
  const href = email ? `mailto:${email}${query}` : /^https:\/\/\S+$/.exec(contact)?.[0];
  if (!href) return contact;
  return Object.assign(element('a', email ?? contact), {
    href,
    target: '_blank',
    rel: 'noreferrer',
  });
}

/** @param {number} count */
export const formatCount = (count) => count.toLocaleString(locale);

/** @param {string} day as YYYY-MM-DD */
export const formatDay = (day) =>
  new Date(day).toLocaleDateString(locale, { dateStyle: 'long', timeZone: 'UTC' });

/** @param {number} time */
export const formatTime = (time) =>
  new Date(time).toLocaleString(locale, {
    weekday: 'short',
    hour: 'numeric',
    minute: 'numeric',
    second: 'numeric',
  });

/** @param {number} bytes */
export function formatSize(bytes) {
  const [unit, size] = bytes < 1e6 ? ['kilobyte', 1e3] : ['megabyte', 1e6];
  return (bytes / size).toLocaleString(locale, { style: 'unit', unit, maximumFractionDigits: 1 });
}

/** @param {string | number} time in the past */
export function formatAge(time) {
  const minutes = Math.floor((Date.now() - new Date(time).getTime()) / 60_000);
  const relative = new Intl.RelativeTimeFormat(locale);
  if (minutes < 1) return text('justNow');
  if (minutes < 120) return relative.format(-minutes, 'minute');
  if (minutes < 48 * 60) return relative.format(-Math.floor(minutes / 60), 'hour');
  return relative.format(-Math.floor(minutes / (24 * 60)), 'day');
}

/** @param {import('../background/navigation/verdicts.js').Finding} finding */
export function verdictLabel({ verdict, category, source }) {
  const detail = verdict === 'listed' ? category : source;
  return text(detail ? `verdict_${verdict}_${detail}` : `verdict_${verdict}`);
}

/**
 * What the verdict alone would overstate.
 * @param {{ verdict: string, widened?: boolean, target?: string }} finding
 */
export function findingNotes({ widened, target }) {
  return [
    ...(target ? [text('noteTarget', target.slice(0, LONGEST_TARGET_SHOWN))] : []),
    ...(widened ? [text('noteWidened')] : []),
  ];
}

/**
 * The cause in plain words, then the exact message.
 * @param {import('../background/lists/subscription.js').Failure} failure
 */
export function failureText({ code, message }) {
  const plain = code && text(`failure_${code}`);
  return plain ? `${plain} (${message})` : message;
}
