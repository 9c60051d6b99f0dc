// How many attacks widening catches before they are reported, and what it costs ordinary URLs.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { checkUrls, mustRun, scratch } from '../support/command.js';
import { writeFeed } from '../support/lists.js';
import { readLines, sharedPath } from '../support/shared-data.js';

const DAY = 86_400_000;

const ordinaryUrls = () => readLines(sharedPath('data/benign-urls.txt.gz'));
const listed = (list, urls) => checkUrls(list, urls).filter(({ verdict }) => verdict === 'listed');

/** The hosts of the URLs that the widened list has and the plain one has not. */
function hostsNewlyListed(plain, widened, urls) {
  const candidates = listed(widened, urls).map(({ url }) => url);
  const before = new Set(listed(plain, candidates).map(({ url }) => url));
  return candidates.filter((url) => !before.has(url)).map((url) => new URL(url).hostname);
}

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
 * days. Gives the percentage that is listed without widening and with it, and the ordinary hosts
 * that widening lists in any month. The first month, which has no past, is left out.
 */
export function catchEarly(name) {
  const reports = reportsIn(name);
  const ordinary = ordinaryUrls();
  const between = (from, to) => reports.filter(({ time }) => time >= from && time < to);
  const counts = { plain: 0, widened: 0, fresh: 0 };
  const harmed = [];
  for (const month of new Set(reports.map(({ line }) => line.slice(0, 7)))) {
    const now = Date.parse(`${month}-10T00:00:00Z`);
    const past = between(now - 30 * DAY, now);
    const seen = new Set(past.map(({ url }) => url));
    const next = between(now, now + 2 * DAY).map(({ url }) => url);
    const fresh = [...new Set(next)].filter((url) => !seen.has(url));
    if (reports[0].time > now - 20 * DAY || !fresh.length) continue;
    const feed = writeFeed('feed.csv', ['date,url', ...past.map(({ line }) => line)]);
    const when = { clock: `@${month}-10 00:00:00`, env: { TZ: 'UTC' } };
    const [plain, widened] = [[], ['--widen']].map((args) => {
      const list = join(scratch(), 'list');
      mustRun(['build', feed, '--list', list, ...args], when);
      return list;
    });
    counts.fresh += fresh.length;
    counts.plain += listed(plain, fresh).length;
    counts.widened += listed(widened, fresh).length;
    harmed.push(...hostsNewlyListed(plain, widened, ordinary));
  }
  return {
    plain: (100 * counts.plain) / counts.fresh,
    widened: (100 * counts.widened) / counts.fresh,
    harmed: [...new Set(harmed)],
  };
}

/** The ordinary hosts that widening lists when all that the real feeds name has just arrived. */
export function harmOfWideningAll() {
  const names = readdirSync(sharedPath('data/feeds')).filter((name) => !name.includes('INVALID'));
  const [plain, widened] = [join(scratch(), 'list'), join(scratch(), 'list')];
  const feeds = names.map((name) => `${name}=${sharedPath('data/feeds', name)}`);
  const start = writeFeed('start.txt', ['start.example']);
  mustRun(['build', ...feeds, '--list', plain]);
  mustRun(['build', ...names.map((name) => `${name}=${start}`), '--list', widened]);
  mustRun(['build', ...feeds, '--list', widened, '--widen', '--force']);
  return [...new Set(hostsNewlyListed(plain, widened, ordinaryUrls()))];
}
