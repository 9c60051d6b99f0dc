// How many attacks widening catches before they are reported, and what it costs ordinary URLs.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { checkUrls, mustRun, scratch } from '../support/command.js';
import { writeFeed } from '../support/lists.js';
import { readLines, sharedPath } from '../support/shared-data.js';

const DAY = 86_400_000;

const ordinaryUrls = () => readLines(sharedPath('data/benign-urls.txt.gz'));
const listed = (list, urls) => checkUrls(list, urls).filter(({ verdict }) => verdict === 'listed');
const widenedEntries = (results) => results.filter((r) => r.widened).map(({ entry }) => entry);

function reportsIn(name) {
  return readLines(sharedPath('data/dated', name))
    .slice(1)
    .map((line) => ({
      line,
      time: Date.parse(`${line.slice(0, 19)}Z`),
      url: line.slice(20).replace(/^"(.*)"$/, '$1'),
    }));
}

/**
 * Builds from the 30 days before the 10th of each month, and checks the new URLs of the next two
 * days. Gives the share of them that is listed, and the widened entries that list ordinary URLs.
 */
export function catchEarly(name, args, { ordinary = ordinaryUrls() } = {}) {
  const reports = reportsIn(name);
  const between = (from, to) => reports.filter(({ time }) => time >= from && time < to);
  const months = new Set(reports.map(({ line }) => line.slice(0, 7)));
  const counts = { caught: 0, fresh: 0 };
  const harmful = new Set();
  for (const month of months) {
    const now = Date.parse(`${month}-10T00:00:00Z`);
    const past = between(now - 30 * DAY, now);
    const seen = new Set(past.map(({ url }) => url));
    const next = between(now, now + 2 * DAY).map(({ url }) => url);
    const fresh = [...new Set(next)].filter((url) => !seen.has(url));
    if (!past.length || !fresh.length) continue;
    const feed = writeFeed('feed.csv', ['date,url', ...past.map(({ line }) => line)]);
    const list = join(scratch(), 'list');
    mustRun(['build', feed, '--list', list, ...args], {
      clock: `@${month}-10 00:00:00`,
      env: { TZ: 'UTC' },
    });
    counts.fresh += fresh.length;
    counts.caught += listed(list, fresh).length;
    for (const entry of widenedEntries(listed(list, ordinary))) harmful.add(entry);
  }
  return { share: counts.caught / counts.fresh, harmful: [...harmful] };
}

/** The widened entries that list ordinary URLs when every real feed's every report is recent. */
export function harmOfWideningAll() {
  const names = readdirSync(sharedPath('data/feeds')).filter((name) => !name.includes('INVALID'));
  const list = join(scratch(), 'list');
  const build = (locate) =>
    mustRun([
      'build',
      ...names.map((n) => `${n}=${locate(n)}`),
      '--list',
      list,
      '--widen',
      '--force',
    ]);
  const start = writeFeed('start.txt', ['start.example']);
  build(() => start);
  build((name) => sharedPath('data/feeds', name));
  return [...new Set(widenedEntries(listed(list, ordinaryUrls())))];
}
