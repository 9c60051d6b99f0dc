// Entries and URLs to time: real ones from ../shared where it is there and they suffice, else generated.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { EntrySet, UrlFilter } from 'urlsieve';
import { mustRun, scratch, verdicts } from '../support/command.js';
import { seededRandom } from '../support/random.js';
import { hasShared, readLines, sharedPath } from '../support/shared-data.js';

const URL_COUNT = 100_000;
const SCRIPTS = [
  'aeioumnrstäöüéèñç',
  'aeiouknrszłąęśćčřž',
  'абвгдеиклмнопрст',
  'αβγδεικλμνοπρστ',
  '中文网站商店银行安全购物',
  'あいうえおカキクケコ日本',
  '한국어도메인사이트은행',
  'ابتجدرسعفقلمنهوي',
  'กขคงจดตทนบปมยรลว',
];

function shuffled(items, random) {
  for (let i = items.length - 1; i > 0; i--) {
    const other = random.below(i + 1);
    [items[i], items[other]] = [items[other], items[i]];
  }
  return items;
}

/** Canonical, distinct and unprotected, so that every peer is given the same list. */
function readRealEntries() {
  const texts = readdirSync(sharedPath('data/feeds'))
    .filter((name) => /\.txt\.gz$|polkadot/.test(name))
    .flatMap((name) => readLines(sharedPath('data/feeds', name)))
    .map((line) => line.replace(/^(\|\||0\.0\.0\.0 |\s*")|(\^|\$all|",?$).*/g, ''));
  const { entries } = new EntrySet(texts);
  const leftOut = new Set(UrlFilter.from(entries).leftOut.map(({ text }) => text));
  // The peers would read these characters as patterns, and a feed 192.0.2.0/24 as a range.
  const isAmbiguous = (entry) => /[*^|$#,;[({]|^[\d.]+\/\d+$/.test(entry);
  const kept = entries.filter((entry) => !leftOut.has(entry) && !isAmbiguous(entry));
  return shuffled(kept, seededRandom(1));
}

function generatedEntry(random, i) {
  const name = `${random.word(4 + random.below(10))}-${i.toString(36)}.example`;
  const host = random.next() < 0.4 ? `${random.word(3 + random.below(8))}.${name}` : name;
  if (random.next() < 0.77) return host;
  const shared = random.next() < 0.2 ? `files-${random.below(20)}.example` : host;
  return `${shared}/${random.word(6)}/${i.toString(36)}${random.word(random.below(30))}`;
}

/** The command leaves these out, under one in a thousand, so the peers must not get them either. */
function withoutKnownSites(entries) {
  const list = join(scratch(), 'list');
  mustRun(['build', writeLines('feed.txt', entries), '--list', list]);
  const found = verdicts(list, entries);
  return entries.filter((_, i) => found[i] === 'listed');
}

let real;
export function entriesOf(size) {
  real ??= hasShared ? readRealEntries() : [];
  if (size <= real.length) return withoutKnownSites(real.slice(0, size));
  const random = seededRandom(2);
  return Array.from({ length: size }, (_, i) => generatedEntry(random, i));
}

let ordinary;
export function ordinaryUrls() {
  const random = seededRandom(3);
  const { word, below, pick } = random;
  const generated = () =>
    `https://${pick(['', 'www.', 'www.', `${word(4)}.`])}${word(4 + below(10))}.test/` +
    `${word(3 + below(10))}/${word(5 + below(50))}${pick(['', '', `?id=${word(12)}`])}`;
  ordinary ??= hasShared
    ? readLines(sharedPath('data/benign-urls.txt.gz')).filter((url) => URL.canParse(url))
    : Array.from({ length: URL_COUNT }, generated);
  return ordinary;
}

function hostsWithMostPaths(entries) {
  const counts = new Map();
  for (const entry of entries) {
    const [host, path] = entry.split('/');
    if (path !== undefined) counts.set(host, (counts.get(host) ?? 0) + 1);
  }
  return [...counts.keys()].sort((a, b) => counts.get(b) - counts.get(a)).slice(0, 20);
}

/** Each kind of URL by its name. */
export function urlKinds(entries) {
  const random = seededRandom(4);
  const { pick, word, below } = random;
  const sample = shuffled([...ordinaryUrls()], random).slice(0, URL_COUNT);
  const parts = sample.map((url) => /^(\w+:\/\/[^/?#]*)\/?([^#]*)/.exec(url).slice(1));
  const listed = () => `https://${pick(entries)}`;
  const busyHosts = hostsWithMostPaths(entries);
  const foreignWord = (letters = [...pick(SCRIPTS)]) =>
    Array.from({ length: 4 + below(8) }, () => pick(letters)).join('');
  const tokens = Array.from({ length: 500 }, () => word(200));
  const longTail = () => Array.from({ length: 10 }, (_, i) => `p${i}=${pick(tokens)}`).join('&');
  // A tenth are on hosts whose paths must be read.
  const originOf = (origin, i) => (i % 10 ? origin : `https://${pick(busyHosts)}`);
  return {
    ordinary: sample.map((url, i) => (i % 100 ? url : listed())),
    listed: sample.map(listed),
    'on hosts with many paths': parts.map(([, path]) => `https://${pick(busyHosts)}/${path}`),
    'long (2 KB)': parts
      .slice(0, URL_COUNT / 10)
      .map(([origin, path], i) => `${originOf(origin, i)}/${path.split('?')[0]}?${longTail()}`),
    escaped: parts.map(
      ([origin, path], i) => `${originOf(origin, i)}/${encodeURI(`${foreignWord()} `)}x/${path}`,
    ),
    international: parts.map(([, path]) => `https://${foreignWord()}.example/${path}`),
  };
}

export function writeLines(name, lines) {
  const path = join(scratch(), name);
  writeFileSync(path, '');
  for (let start = 0; start < lines.length; start += URL_COUNT) {
    writeFileSync(path, `${lines.slice(start, start + URL_COUNT).join('\n')}\n`, { flag: 'a' });
  }
  return path;
}

/** Each line is decoded apart, since slices of one long string would slow the peers. */
export function readStrings(path) {
  const bytes = readFileSync(path);
  const lines = [];
  for (let start = 0, end; start < bytes.length; start = end + 1) {
    end = bytes.indexOf(10, start);
    lines.push(bytes.toString('utf8', start, end));
  }
  return lines;
}

const encoder = new TextEncoder();
const room = new Uint8Array(4096);

/** What any WebAssembly pays to get strings from JavaScript one by one. */
export function copyAll(texts) {
  for (const text of texts) encoder.encodeInto(text, room);
}
