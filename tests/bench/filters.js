// The plain filters at 1% error: from C beside libbloom, and from Node beside bloomfilter.
import { execFileSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, scratch } from '../support/command.js';
import { seededRandom } from '../support/random.js';
import { hasShared, readLines, sharedPath } from '../support/shared-data.js';

const SIZES = [1000, 100_000, 1_000_000];
// Small filters are filled again and again with new keys, until a timing covers this many.
const FEWEST_KEYS_TIMED = 100_000;
const PROGRAM = 'build/tests/bench/filters';

function realEntries(kind) {
  const feeds = readdirSync(sharedPath('data/feeds')).filter((name) => name.includes(kind));
  return feeds.flatMap((name) => readLines(sharedPath('data/feeds', name)));
}

/** Hosts and links mixed as in a real list, each numbered so that all are distinct. */
function entryKeys(count) {
  const random = seededRandom(1);
  const words = (longest) =>
    Array.from({ length: 50_000 }, () => random.word(8 + random.below(longest - 8)));
  const hosts = hasShared ? realEntries('domains-ACTIVE') : words(40);
  const links = hasShared ? realEntries('links-ACTIVE') : words(130);
  const entry = () => random.pick(random.next() < 0.77 ? hosts : links);
  return Array.from({ length: count }, (_, i) => `${i.toString(36)}.${entry()}`);
}

const shortKeys = (count) => Array.from({ length: count }, (_, i) => `user-${100_000 + i}`);

const output = (program, ...args) => execFileSync(program, args, { cwd: root, encoding: 'utf8' });

function parseRow(line) {
  const [name, ours, peer] = line.split('\t');
  const scalableTarget = name.includes('miss') ? 1 / 3 : undefined;
  const target = name.startsWith('scalable') ? scalableTarget : 3;
  return { name, ours: Number(ours), peer: Number(peer), target };
}

function measureBoth(size, makeKeys, suffix = '') {
  const file = join(scratch(), 'keys');
  writeFileSync(file, `${makeKeys(2 * Math.max(size, FEWEST_KEYS_TIMED)).join('\n')}\n`);
  const fromC = output(join(root, PROGRAM), size, file).trim().split('\n').map(parseRow);
  const fromNode = JSON.parse(output(process.execPath, 'tests/bench/filters-node.js', size, file));
  const labelled = (rows, group, peerName) =>
    rows.map((row) => ({ group: group + suffix, size, unit: 'ns', peerName, ...row }));
  return [
    ...labelled(fromC, 'filters from C', 'libbloom'),
    ...labelled(fromNode, 'BloomFilter from Node', 'bloomfilter'),
  ];
}

export async function measure() {
  output('make', '-s', PROGRAM);
  return [
    ...SIZES.flatMap((size) => measureBoth(size, entryKeys)),
    ...measureBoth(100_000, shortKeys, ', 11-byte keys'),
  ];
}
