import { open } from 'urlsieve';
import { buildList, mustRun } from '../support/command.js';
import { hostNames } from '../support/lists.js';
import { serveStatic } from '../support/static-server.js';

/** Enough for 16 buckets. */
export const hosts = hostNames('bad', 5000);

export const add = (folder, ...urls) => mustRun(['add', '--list', folder, ...urls]);
export const remove = (folder, ...urls) => mustRun(['remove', '--list', folder, ...urls]);
export const verdictOf = async (list, url, options) => (await list.check(url, options)).verdict;

/** The folders of the files that were asked for since the last call. */
export const kinds = (site) => site.requests.splice(0).map(({ path }) => path.split('/')[1]);

/** A list of `entries`, its host, and a client of it. */
export async function connect(options, entries = hosts, args = []) {
  const folder = buildList(entries, { args });
  const site = await serveStatic(folder);
  const list = await open(site.link, options);
  site.requests.length = 0;
  return { folder, site, list };
}

export function memoryCache() {
  const records = new Map();
  return {
    records,
    get: async (name) => records.get(name),
    set: async (name, bytes) => records.set(name, bytes),
  };
}

/** Makes the host answer with `status` where the path matches. */
export function failWith(site, status, pattern = /./) {
  site.intercept = ({ url }, response) => pattern.test(url) && response.writeHead(status).end();
}
