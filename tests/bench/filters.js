// The plain filters at 1% error: from C beside libbloom, and from Node beside bloomfilter.
import { writeLines } from './data.js';
import { make, output, outputOfScript } from './programs.js';

// Small filters are filled again and again with new keys, until a timing covers this many.
const FEWEST_KEYS_TIMED = 100_000;
const MOST_KEYS = 1_000_000;

const TARGETS = {
  'scalable add, grown tenfold': undefined,
  'scalable add in a file, grown tenfold': 1,
  'scalable miss, grown tenfold': 1 / 3,
};

function parseRow(line) {
  const [name, ours, peer] = line.split('\t');
  const target = name in TARGETS ? TARGETS[name] : 3;
  return { name, ours: Number(ours), peer: Number(peer), target };
}

function measureBoth(size, keyAt, suffix = '') {
  const length = 2 * Math.max(size, FEWEST_KEYS_TIMED);
  const file = writeLines(
    'keys',
    Array.from({ length }, (_, i) => keyAt(i)),
  );
  const program = make('build/tests/bench/filters');
  const fromC = output(program, size, file, `${file}.filter`).trim().split('\n');
  const labelled = (rows, group, peerName) =>
    rows.map((row) => ({ group: group + suffix, unit: 'ns', peerName, ...row }));
  return [
    ...labelled(fromC.map(parseRow), 'filters from C', 'libbloom'),
    ...labelled(
      outputOfScript('filters-node.js', size, file),
      'BloomFilter from Node',
      'bloomfilter',
    ),
  ];
}

export function measure({ entries, size }) {
  if (size > MOST_KEYS) return [];
  return [
    ...measureBoth(size, (i) => `${i.toString(36)}.${entries[i % entries.length]}`),
    ...measureBoth(size, (i) => `user-${1_000_000 + i}`, ', 12-byte keys'),
  ];
}
