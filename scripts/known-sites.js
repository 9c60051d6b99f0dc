// Writes filters/known-sites.txt from rankings and lists of shared platforms:
//
//     node scripts/known-sites.js ../shared/data
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { domainToASCII } from 'node:url';
import { gunzipSync } from 'node:zlib';

const header = `# Known sites, in alphabetical order. Made by scripts/known-sites.js; docs/known-sites.md explains them.
#
#   name           a feed's entry for the whole host is doubted
#   name hosting   protected; each subdomain is one customer's own site
#   name shared    protected; its users' pages and files lie side by side, so nothing on it is widened
#
# Derived, without ranks, from:
#   Tranco (Le Pochat et al., NDSS 2019), https://tranco-list.eu, which combines the rankings of Cisco
#     Umbrella, Majestic (CC BY 3.0), Farsight, the Chrome User Experience Report (CC BY-SA 4.0) and
#     Cloudflare Radar (CC BY-NC 4.0)
#   The Majestic Million (CC BY 3.0), https://majestic.com/reports/majestic-million
#   The Cisco Umbrella popularity list, https://umbrella.cisco.com
#   MISP's warning lists (CC0-1.0), https://github.com/MISP/misp-warninglists
#   Sublime Security's static files (MIT, copyright 2020 Sublime Security, Inc.),
#     https://github.com/sublime-security/static-files
`;

const [data] = process.argv.slice(2);
if (!data) throw new Error('usage: node scripts/known-sites.js DATA_FOLDER');
const filters = new URL('../filters/', import.meta.url);

/**
 * The names in a MISP warning list, a ranking or a plain list.
 * @param {string} path
 * @returns {string[]}
 */
function namesIn(path) {
  const bytes = readFileSync(join(data, path));
  const text = (path.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString();
  if (path.includes('.json')) return JSON.parse(text).list;
  return text.split('\n').map((line) => line.slice(line.indexOf(',') + 1));
}

/**
 * The hosts under one heading of filters/protected.txt.
 * @param {string} heading
 */
function protectedUnder(heading) {
  const sections = readFileSync(new URL('protected.txt', filters), 'utf8').split('\n\n');
  const section = sections.find((text) => text.startsWith(`# ${heading}`));
  if (!section) throw new Error(`filters/protected.txt has no heading "${heading}"`);
  return section.split('\n').slice(1);
}

// These include such names as googleusercontent.com, whose subdomains are not customers. Those whose
// owners say so in the Public Suffix List are hosting.
const subdomainHosts = namesIn('established/sublime--free_subdomain_hosts.txt');
const suffixes = new Set(readFileSync(new URL('public-suffixes.txt', filters), 'utf8').split('\n'));

// A later source overrules an earlier one.
/** @type {[kind: string, names: string[]][]} */
const sources = [
  ['', namesIn('popular/tranco-50k.csv')],
  ['', namesIn('popular/umbrella-10k.json')],
  ['', namesIn('established/tranco-50k-2025-03.csv.gz')],
  ['', namesIn('established/majestic-15k-2026-03.csv.gz')],
  ['', namesIn('established/misp--bank-website.json.gz')],
  ['', namesIn('established/misp--university_domains.json.gz')],
  ['', protectedUnder('The most linked sites')],
  ['', protectedUnder('Sign-in, mail, money')],
  ['hosting', namesIn('established/misp--dynamic-dns.json.gz')],
  ['shared', subdomainHosts],
  ['hosting', subdomainHosts.filter((name) => suffixes.has(name))],
  ['shared', namesIn('established/misp--link-in-bio.json.gz')],
  ['shared', namesIn('established/misp--url-shortener.json.gz')],
  ['shared', namesIn('established/sublime--bulk_mailer_url_root_domains.txt')],
  ['shared', namesIn('established/sublime--free_file_hosts.txt')],
  ['shared', namesIn('established/sublime--self_service_creation_platform_domains.txt')],
  ['shared', namesIn('established/sublime--social_landing_hosts.txt')],
  ['shared', namesIn('established/sublime--url_shorteners.txt')],
  ['hosting', protectedUnder('Free hosting')],
  ['shared', protectedUnder('Shorteners')],
  ['shared', protectedUnder('Link pages')],
  ['shared', protectedUnder('File, image')],
  ['shared', protectedUnder('Object storage')],
];

/** @type {Map<string, string>} */
const kinds = new Map();
for (const [kind, names] of sources) {
  for (const text of names) {
    const name = domainToASCII(text.trim().replace(/^\./, '')).replace(/^www\.(?=.*\.)/, '');
    const isReserved = /(^|\.)example\.(com|net|org)$/.test(name);
    if (/^([\w-]+\.)+[a-z][a-z\d-]+$/.test(name) && !isReserved) kinds.set(name, kind);
  }
}

/** @param {string} name */
const parentsOf = (name) =>
  [...name.matchAll(/\.(?=.*\.)/g)].map(({ index }) => name.slice(index + 1));

// An entry for a parent would cover the known name.
for (const parent of [...kinds.keys()].flatMap(parentsOf)) {
  if (!kinds.has(parent)) kinds.set(parent, '');
}

// src/sites/known_sites.c has room for no more.
if (kinds.size > 190_000) throw new Error(`${kinds.size} names are too many`);

const lines = [...kinds].map(([name, kind]) => `${name} ${kind}`.trim()).sort();
writeFileSync(new URL('known-sites.txt', filters), `${header}\n${lines.join('\n')}\n`);
