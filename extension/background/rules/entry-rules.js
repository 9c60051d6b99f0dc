// From entries to Chromium's rules, with no browser API. A rule reads a URL as it is written, so
// it misses some spellings and takes `/a/b~c` for a part of `/a/b`. The check stays behind it.

/**
 * @typedef {Omit<chrome.declarativeNetRequest.Rule, 'id'>} Rule
 * @typedef {{ hosts: string[], paths: string[] }} Places a path that ends in `#` is in any case
 */

/** Each overrides those before it. */
export const PRIORITY = { base: 1, delisted: 2, current: 3, excepted: 4 };

/** @type {`${chrome.declarativeNetRequest.ResourceType}`[]} 'other' is a link marked `download`. */
const PARTS_OF_PAGES = ['sub_frame', 'object', 'other'];

/** @param {string} entry */
const hostOf = (entry) => entry.split('/', 1)[0];

/**
 * @param {string[]} entries
 * @returns {Places}
 */
export const placesOf = (entries) => ({
  hosts: entries.filter((entry) => !entry.includes('/')),
  paths: entries.filter((entry) => entry.includes('/')),
});

/**
 * @param {Places[]} all
 * @returns {Places}
 */
export const joinPlaces = (all) => ({
  hosts: all.flatMap(({ hosts }) => hosts),
  paths: all.flatMap(({ paths }) => paths),
});

// These mean something in a rule's pattern, which has no way to escape them.
const SPECIAL = /[*|^]/g;

/** @param {string} path */
const pathCondition = (path) => ({
  urlFilter: `||${path.replace(/\/?#?$/, '').replace(SPECIAL, '*')}^`,
  isUrlFilterCaseSensitive: !path.endsWith('#'),
});

/**
 * The shorter paths whose rules would stop a URL by mistake: those that end just before a character
 * that a pattern's `^` takes for a separator.
 * @param {URL} url
 */
export const mistakenFor = ({ origin, pathname }) =>
  [...pathname.matchAll(/[^\w.%/-]/g)].map(({ index }) => origin + pathname.slice(0, index));

/**
 * A page on one of the hosts is redirected to the warning. Only 5,000 rules may redirect, so a
 * path is blocked, and watch-rule-hits.js then shows the warning.
 * @param {Places} places
 * @param {number} priority
 * @param {string} warningPrefix
 * @returns {Rule[]} those of the hosts first
 */
export function stopRules({ hosts, paths }, priority, warningPrefix) {
  /** @type {Rule[]} */
  const hostRules = [
    {
      priority,
      action: { type: 'redirect', redirect: { regexSubstitution: `${warningPrefix}\\0` } },
      condition: { requestDomains: hosts, regexFilter: '^http.*', resourceTypes: ['main_frame'] },
    },
    {
      priority,
      action: { type: 'block' },
      condition: { requestDomains: hosts, resourceTypes: PARTS_OF_PAGES },
    },
  ];
  /** @type {Rule[]} */
  const pathRules = paths
    .filter((path) => !path.match(SPECIAL))
    .map((path) => ({
      priority,
      action: { type: 'block' },
      condition: { ...pathCondition(path), resourceTypes: ['main_frame', ...PARTS_OF_PAGES] },
    }));
  return hosts.length > 0 ? [...hostRules, ...pathRules] : pathRules;
}

/**
 * Blocks the answer to a frame's request that is already under way. A condition on the answer's
 * headers is what makes the browser look again, so it names one that no site sends.
 * @param {string[]} hosts
 * @returns {Rule[]}
 */
export function lateFrameRules(hosts) {
  if (hosts.length === 0) return [];
  const condition = { requestDomains: hosts, excludedResponseHeaders: [{ header: 'x-urlsieve' }] };
  return [
    {
      priority: PRIORITY.current,
      action: { type: 'block' },
      condition: { ...condition, resourceTypes: ['sub_frame'] },
    },
  ];
}

/**
 * @param {Places} places
 * @param {number} priority
 * @param {{ tabIds?: number[] }} [scope]
 * @returns {Rule[]}
 */
export function passRules({ hosts, paths }, priority, scope) {
  const hostConditions = hosts.length > 0 ? [{ requestDomains: hosts }] : [];
  return [...hostConditions, ...paths.map(pathCondition)].map((condition) => ({
    priority,
    action: { type: 'allow' },
    condition: { ...condition, ...scope, resourceTypes: ['main_frame', ...PARTS_OF_PAGES] },
  }));
}

/**
 * A host and its parents.
 * @param {string} host
 */
function domainsOf(host) {
  const domains = [host];
  for (let dot = host.indexOf('.'); dot >= 0; dot = host.indexOf('.', dot + 1)) {
    domains.push(host.slice(dot + 1));
  }
  return domains;
}

/** @param {string} path */
const stemOf = (path) => `${path.replace(/#$/, '').toLowerCase()}/`;

/**
 * The rule that lets a delisted entry pass overrides every rule of the base. So the listed entries
 * that overlap it, above or below, must be given again.
 * @param {Places} listed
 * @param {Places} delisted
 * @returns {Places}
 */
export function overlapping(listed, delisted) {
  const delistedHosts = new Set(delisted.hosts);
  const pathHosts = new Set(delisted.paths.map(hostOf));
  const above = new Set([...delistedHosts, ...pathHosts].flatMap(domainsOf));
  const delistedStems = delisted.paths.map(stemOf);
  /** @param {string} stem */
  const isNested = (stem) =>
    delistedStems.some((other) => stem.startsWith(other) || other.startsWith(stem));
  /** @param {string} host */
  const isUnderDelisted = (host) => domainsOf(host).some((domain) => delistedHosts.has(domain));
  return {
    hosts: listed.hosts.filter((host) => above.has(host) || isUnderDelisted(host)),
    paths: listed.paths.filter(
      (path) =>
        isUnderDelisted(hostOf(path)) || (pathHosts.has(hostOf(path)) && isNested(stemOf(path))),
    ),
  };
}

/**
 * An update that replaces the rules in a range of ids. Those that do not fit are left out.
 * @param {{ first: number, count: number }} range
 * @param {Rule[]} rules the most needed first
 */
export function replacing({ first, count }, rules) {
  return {
    removeRuleIds: Array.from({ length: count }, (_, i) => first + i),
    addRules: rules.slice(0, count).map((rule, i) => ({ ...rule, id: first + i })),
  };
}
