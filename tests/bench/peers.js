// Other ways to check a URL from Node. Each takes entries and gives a function from URL to boolean.
import { FiltersEngine, Request } from '@ghostery/adblocker';
import { enableWASM, StaticNetFilteringEngine } from '@gorhill/ubo-core';

export const asRules = (entries) =>
  entries.map((entry) => (entry.includes('/') ? `||${entry}` : `||${entry}^`)).join('\n');

/** `new URL`, then a Map from host to true or to a Set of paths. */
export function tunedMap(entries) {
  const hosts = new Map();
  for (const entry of entries) {
    const slash = entry.indexOf('/');
    const host = slash < 0 ? entry : entry.slice(0, slash);
    const known = hosts.get(host);
    if (slash < 0) hosts.set(host, true);
    else if (known !== true) hosts.set(host, (known ?? new Set()).add(entry.slice(slash)));
  }
  const hasPath = (paths, { pathname, search }) => {
    if (paths.has(pathname) || (search && paths.has(pathname + search))) return true;
    for (let end = pathname.indexOf('/', 1); end > 0; end = pathname.indexOf('/', end + 1)) {
      if (paths.has(pathname.slice(0, end))) return true;
    }
    return false;
  };
  return (text) => {
    const url = new URL(text);
    let host = url.hostname;
    for (let dot = host.indexOf('.'); dot > 0; dot = host.indexOf('.')) {
      const known = hosts.get(host);
      if (known === true || (known && hasPath(known, url))) return true;
      host = host.slice(dot + 1);
    }
    return false;
  };
}

/** There can be one in a process. */
export async function ublock(rules) {
  await enableWASM();
  const engine = await StaticNetFilteringEngine.create();
  await engine.useLists([{ name: 'list', raw: rules }]);
  return (url) =>
    engine.matchRequest({ url, originURL: 'https://page.test/', type: 'script' }) === 1;
}

export const ghosteryEngine = (rules) => FiltersEngine.parse(rules, { loadCosmeticFilters: false });

export const ghostery = (engine) => (url) =>
  engine.match(Request.fromRawDetails({ url, type: 'script' })).match;
