// Sites, addresses and links as people type or paste them.

import { canonicalize, EntrySet, findUrls } from 'urlsieve';

/** @typedef {{ line: string, hasWildcard: boolean }} RejectedLine */

const COMMENT = /(^\s*[#!]|\s#).*/;
const BULLET_OR_HOSTS_FILE_ADDRESS = /^\s*([-*•]|0\.0\.0\.0|127\.0\.0\.1)\s+(?=\S)/;
// A path may hold commas and semicolons, so there they part two sites only where that is plain.
const SEPARATOR = /[，、；،]|[,;](?=\s|$|https?:\/\/)|(?<=\/)[,;]/gi;
const WORD = /([^\s,;/]*\/\/)?[^\s,;/]+(\/\S*)?/g;
// An entry already covers every scheme, every subdomain and all below its path.
const WIDE_START = /^(\*:\/\/|\|\|)|\[\*\.\]|(?<=^|\/\/)\*\./g;
const WIDE_END = /(\/\*+|\^)$/;
const HOST = /^([\w-]+\.[\w.-]+|\[.+\])$/;
const SECOND_ADDRESS = /\s\w+:\/\//;
// The core's mark for any e-mail address.
const ANY_ADDRESS = '*@*';

/** @param {string} text */
export const unquoted = (text) =>
  text.trim().replace(/^["'`<“”„‘’«»「]{1,2}(.*?)["'`>“”‘’«»」]{1,2}$/, '$1');

/** @param {string} line */
function sitesOn(line) {
  const text = line
    .replace(COMMENT, '')
    .replace(BULLET_OR_HOSTS_FILE_ADDRESS, '')
    .replace(SEPARATOR, ' ');
  const words = text.match(WORD) ?? (text.trim() ? [text] : []);
  return words.map((word) => unquoted(word).replace(WIDE_START, '').replace(WIDE_END, ''));
}

/** @param {string} site */
const hasWildcard = (site) => site.replaceAll(ANY_ADDRESS, '').includes('*');

/**
 * A line is taken whole or not at all: half of a sentence must not become a site.
 * @param {string[]} lines
 * @returns {{ sites: EntrySet, rejected: RejectedLine[] }}
 */
export function readSites(lines) {
  const words = lines.map(sitesOn);
  const all = new EntrySet(words.flat());
  const unreadable = new Set(all.rejected.map(({ text }) => text));
  const isSound = words.map(
    (each) => !each.some((word) => unreadable.has(word) || hasWildcard(word)),
  );
  const rejected = lines.flatMap((line, i) =>
    isSound[i] ? [] : [{ line: line.trim(), hasWildcard: words[i].some(hasWildcard) }],
  );
  const sites = rejected.length ? new EntrySet(words.filter((_, i) => isSound[i]).flat()) : all;
  return { sites, rejected };
}

/**
 * An address that stands alone is taken as it is. Otherwise it may be defanged, or in a sentence.
 * @param {string} text
 * @returns {string | undefined} the one web address that the text holds
 */
export function readAddress(text) {
  const address = unquoted(text);
  const host = canonicalize(address)?.split('/')[2] ?? '';
  if (HOST.test(host) && !SECOND_ADDRESS.test(address)) return address;
  const [first, ...others] = findUrls(address);
  if (!first) return undefined;
  // Readings of one link overlap.
  return others.every(({ start }) => start < first.end) ? first.url : undefined;
}
