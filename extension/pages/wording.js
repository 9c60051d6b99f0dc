// How hosts, dates, sizes, verdicts and failures are put to the reader.

import { toUnicode } from 'punycode';
import { element, language, text } from './dom.js';

const LONGEST_TARGET_SHOWN = 300;

// The browser's region decides how numbers and dates look, as long as the language is the page's.
const browserLocale = chrome.i18n.getUILanguage();
const locale = browserLocale.startsWith(language.split('-')[0]) ? browserLocale : language;

/**
 * The host as the network knows it. An international name can pass for another, so its Punycode
 * comes first and its looks second.
 * @param {string} url
 */
export function hostOf(url) {
  const host = new URL(url).hostname;
  const looks = readableHost(host);
  return { host, looksLike: looks === host ? undefined : looks };
}

/** @param {string} host */
export function readableHost(host) {
  try {
    return toUnicode(host);
  } catch {
    return host;
  }
}

/**
 * Operators write these, so only https: and e-mail addresses become links.
 * @param {string} contact
 * @param {{ entry: string, list: string }} [report] what the link is to be about
 */
export function contactLink(contact, report) {
  const email = /^(?:mailto:)?([\w.+-]+@[\w.-]+)$/.exec(contact)?.[1];
  const isWeb = /^https:\/\/\S+$/.test(contact) && URL.canParse(contact);
  if (!email && !isWeb) return contact;
  const href = email ? mailLink(email, report) : webLink(contact, report);
  const link = element('a', email ?? contact);
  return Object.assign(link, { href, dir: 'ltr', target: '_blank', rel: 'noreferrer' });
}

/**
 * @param {string} email
 * @param {{ entry: string, list: string }} [report]
 */
function mailLink(email, report) {
  if (!report) return `mailto:${email}`;
  /** @param {string} name */
  const part = (name) =>
    encodeURIComponent(chrome.i18n.getMessage(name, [report.entry, report.list]));
  return `mailto:${email}?subject=${part('reportSubject')}&body=${part('reportBody')}`;
}

/**
 * @param {string} address
 * @param {Record<string, string>} [report]
 */
function webLink(address, report = {}) {
  const url = new URL(address);
  for (const [name, value] of Object.entries(report)) url.searchParams.set(name, value);
  return url.href;
}

/** @param {number} count */
export const formatEntries = (count) =>
  text(`entries_${new Intl.PluralRules(locale).select(count)}`, formatCount(count));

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
    ...(widened ? [text('advice_widened')] : []),
  ];
}

/**
 * The cause in plain words.
 * @param {import('../background/lists/subscription.js').Failure} failure
 */
export function failureText({ code, reason, status, message }) {
  const names = [`failure_status_${status}`, `failure_${reason}`, `failure_${code}`];
  return names.map((name) => text(name, status ?? '')).find(Boolean) ?? message;
}

/**
 * The cause in plain words, and below them the exact message, for whoever is asked to help.
 * @param {import('../background/lists/subscription.js').Failure} failure
 */
export function failureNotice(failure) {
  const plain = failureText(failure);
  const exact = plain !== failure.message && element('p.exact.quiet.small', failure.message);
  return element('div', element('p.error', plain), exact);
}
