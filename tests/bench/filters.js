// The plain filters at 1% error: from C beside libbloom, and from Node beside bloomfilter.
import { execFileSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BloomFilter as PeerFilter } from 'bloomfilter';
import { BloomFilter } from '../../wasm/src/bloom.js';
import { root, scratch } from '../support/command.js';
import { seededRandom } from '../support/random.js';
import { hasShared, readLines, sharedPath } from '../support/shared-data.js';

const SIZES = [1000, 100_000, 1_000_000];
const ERROR_RATE = 0.01;
const ROUNDS = 7;
// Small filters are filled again and again with new keys, until a timing covers this many.
const FEWEST_KEYS_TIMED = 100_000;
const PROGRAM = 'build/tests/bench/filters';

function realEntries() {
  const feeds = readdirSync(sharedPath('data/feeds')).filter((name) => name.includes('-ACTIVE'));
  return feeds.flatMap((name) => readLines(sharedPath('data/feeds', name)));
}

/** Distinct keys in a random order: real entries if there are any, numbered to make up the count. */
function makeKeys(count) {
  const random = seededRandom(1);
  const host = () => `${random.word(4 + random.below(30))}.example`;
  const entries = hasShared ? realEntries() : Array.from({ length: 100_000 }, host);
  return Array.from({ length: count }, (_, i) => `${i.toString(36)}.${random.pick(entries)}`);
}

function measureC(size, keys) {
  const file = join(scratch(), 'keys');
  writeFileSync(file, keys.join('\n'));
  const lines = execFileSync(join(root, PROGRAM), [size, file], { encoding: 'utf8' }).trim();
  return lines.split('\n').map((line) => {
    const [name, ours, peer] = line.split('\t');
    const scalableTarget = name.includes('miss') ? 1 / 3 : undefined;
    const target = name.startsWith('scalable') ? scalableTarget : 3;
    return { name, ours: Number(ours), peer: Number(peer), peerName: 'libbloom', target };
  });
}

// Each loop is written out, so that its call has one target, as it would in a program.
const steps = {
  peerAdd: ({ peer, added }) => {
    for (const key of added) peer.add(key);
  },
  add: ({ ours, added }) => {
    for (const key of added) ours.add(key);
  },
  addMany: ({ batched, added }) => batched.addMany(added),
  peerHit: ({ peer, added }) => added.reduce((hits, key) => hits + peer.test(key), 0),
  hit: ({ ours, added }) => added.reduce((hits, key) => hits + ours.has(key), 0),
  peerMiss: ({ peer, absent }) => absent.reduce((hits, key) => hits + peer.test(key), 0),
  miss: ({ ours, absent }) => absent.reduce((hits, key) => hits + ours.has(key), 0),
  missMany: ({ batched, absent }) => batched.hasMany(absent),
};

function measureNode(size, keys) {
  const best = {};
  const hits = {};
  for (let round = 0; round < ROUNDS; round++) {
    const trials = Array.from({ length: keys.length / size / 2 }, (_, i) => ({
      added: keys.slice(2 * i * size, (2 * i + 1) * size),
      absent: keys.slice((2 * i + 1) * size, (2 * i + 2) * size),
      ours: new BloomFilter({ capacity: size, errorRate: ERROR_RATE }),
      batched: new BloomFilter({ capacity: size, errorRate: ERROR_RATE }),
      peer: PeerFilter.withTargetError(size, ERROR_RATE),
    }));
    for (const [name, step] of Object.entries(steps)) {
      const start = performance.now();
      hits[name] = trials.map(step);
      const cost = ((performance.now() - start) * 1e6) / (keys.length / 2);
      best[name] = Math.min(best[name] ?? cost, cost);
    }
  }
  const percent = (counts) => (100 * counts.reduce((a, b) => a + b)) / (keys.length / 2);
  return [
    { name: 'add', ours: best.add, peer: best.peerAdd, target: 1.3 },
    { name: 'hit', ours: best.hit, peer: best.peerHit, target: 2 },
    { name: 'miss', ours: best.miss, peer: best.peerMiss, target: 2 },
    { name: 'add, in batches', ours: best.addMany, peer: best.peerAdd, target: 2 },
    { name: 'miss, in batches', ours: best.missMany, peer: best.peerMiss, target: 2 },
    { name: 'false hits', unit: '%', ours: percent(hits.miss), peer: percent(hits.peerMiss) },
  ].map((row) => ({ ...row, peerName: 'bloomfilter' }));
}

export async function measure() {
  execFileSync('make', ['-s', PROGRAM], { cwd: root });
  // Through JSON, so that the strings are flat, as those read from a file or a request are.
  const allKeys = JSON.parse(JSON.stringify(makeKeys(2 * Math.max(...SIZES))));
  return SIZES.flatMap((size) => {
    const keys = allKeys.slice(0, 2 * Math.max(size, FEWEST_KEYS_TIMED));
    const label = (group) => (row) => ({ group, size, unit: 'ns', ...row });
    return [
      ...measureC(size, keys).map(label('filters from C')),
      ...measureNode(size, keys).map(label('BloomFilter from Node')),
    ];
  });
}
