// urlsieve info
import { causeOf } from '../src/errors.js';
import { readOpenOptions } from '../src/list/arguments.js';
import { SingleList } from '../src/list/list.js';
import { startUpdater } from '../src/list/open.js';
import { openOptions } from './lists.js';
import { EXIT_FINE, jsonLine, print, printable, say } from './output.js';

// A feed that has not changed for so long may be abandoned.
const QUIET_LIMIT = 30 * 86_400_000;
const LABEL_WIDTH = 16;

/**
 * What `list.info` has, and what only the list's files tell.
 * @param {import('../src/list/updater.js').Updater} updater
 */
async function factsOf(updater) {
  const { name, contact, version, builtAt, staleAt, stale, entries, filterBytes, key } =
    new SingleList(updater).info;
  const { manifest, sieve, confirmer } = updater.current;
  const index = await confirmer.loadIndex().catch((error) => say(causeOf(error)));
  const changes = Object.entries(manifest.feeds ?? {}).flatMap(([feed, { changedAt }]) =>
    changedAt ? [[feed, changedAt]] : [],
  );
  return {
    name,
    contact,
    version,
    builtAt,
    staleAt,
    stale,
    entries,
    filterBytes,
    stages: sieve.stageCount,
    falseHitRate: manifest.falseHitRate,
    measuredFalseHitRate: manifest.measuredFalseHitRate ?? manifest.falseHitRate,
    buckets: index ? index.count : null,
    key,
    // The first in an index stands for the operator's own entries.
    feeds: index ? index.feeds.slice(1).filter(Boolean) : Object.keys(manifest.feeds ?? {}),
    /** @type {Record<string, string>} */
    feedsChangedAt: Object.fromEntries(changes),
  };
}

/** @param {Awaited<ReturnType<typeof factsOf>>} facts */
function textOf(facts) {
  const changes = new Map(Object.entries(facts.feedsChangedAt));
  const rates = [facts.measuredFalseHitRate, facts.falseHitRate].map((rate) => rate.toFixed(6));
  const rows = [
    ['name', facts.name],
    ['contact', facts.contact || 'none'],
    ['version', facts.version],
    ['built', facts.builtAt],
    ['stale', `${facts.stale ? 'yes, since' : 'no, not until'} ${facts.staleAt}`],
    ['entries', facts.entries],
    ['filter', `${facts.filterBytes} bytes`],
    ['stages', facts.stages],
    ['false-hit rate', `${rates[0]}, and ${rates[1]} was asked for`],
    ['buckets', facts.buckets ?? 'unknown'],
    ['key', facts.key],
    ...facts.feeds.map((feed, i) => {
      const date = changes.get(feed)?.slice(0, 10);
      return [i ? '' : 'feeds', date ? `${feed}, last changed on ${date}` : feed];
    }),
  ];
  return rows
    .map(([label, value]) => `${`${label}`.padEnd(LABEL_WIDTH)}${printable(`${value}`)}\n`)
    .join('');
}

/** @type {import('./urlsieve.js').Command} */
export const info = {
  usage: '--list LINK [--json]',
  summary: "Show a list's version, size and key",
  options: ['list', 'json'],
  async run(operands, { list, json }) {
    if (operands.length || list.length > 1) throw new Error('info takes one --list, and no more');
    const updater = await startUpdater(list[0], readOpenOptions(openOptions(false)));
    const facts = await factsOf(updater);
    for (const [feed, changedAt] of Object.entries(facts.feedsChangedAt)) {
      if (Date.parse(facts.builtAt) - Date.parse(changedAt) > QUIET_LIMIT) {
        say(`${feed} has not changed since ${changedAt.slice(0, 10)}`);
      }
    }
    await print(json ? jsonLine(facts) : textOf(facts));
    return EXIT_FINE;
  },
};
