// A list that is built again and again from feeds given as lines.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkUrls, root, run, scratch } from '../support/command.js';
import { writeFeed } from '../support/lists.js';

export const newList = () => join(scratch(), 'list');

/** `feeds` maps names to lines, or to null for a feed that cannot be fetched. */
export function build(list, feeds, { args = [], ...options } = {}) {
  const paths = Object.entries(feeds).map(([name, lines]) =>
    lines ? writeFeed(name, lines) : join(scratch(), name),
  );
  const result = run(['build', ...paths, '--list', list, '--json', ...args], options);
  return { ...result, report: result.stdout && JSON.parse(result.stdout) };
}

export const standings = ({ report }) => report.feeds.map(({ status }) => status);

export const listedAmong = (list, urls) =>
  checkUrls(list, urls)
    .filter(({ verdict }) => verdict === 'listed')
    .map(({ url }) => url);

/** The built-in known sites that are no platforms and no subdomains. */
export const knownSites = () =>
  readFileSync(join(root, 'filters/known-sites.txt'), 'utf8')
    .split('\n')
    .filter((line) => /^[a-z]+\.com$/.test(line));

export const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();
