// Times BloomFilter beside bloomfilter and prints the rows as JSON.
// Usage: node filters-node.js COUNT FILE, as for filters.c.
import { BloomFilter as PeerFilter } from 'bloomfilter';
import { BloomFilter } from 'urlsieve';
import { copyAll, readStrings } from './data.js';

const ERROR_RATE = 0.01;
const ROUNDS = 7;

const size = Number(process.argv[2]);
const keys = readStrings(process.argv[3]);

// Each loop is written out, so that its call has one target, as it would in a program.
function peerHits(filter, list) {
  let hits = 0;
  for (const key of list) if (filter.test(key)) hits++;
  return hits;
}

function ourHits(filter, list) {
  let hits = 0;
  for (const key of list) if (filter.has(key)) hits++;
  return hits;
}

const steps = {
  peerAdd: ({ peer, added }) => {
    for (const key of added) peer.add(key);
  },
  add: ({ ours, added }) => {
    for (const key of added) ours.add(key);
  },
  addMany: ({ batched, added }) => batched.addMany(added),
  peerHit: ({ peer, added }) => peerHits(peer, added),
  hit: ({ ours, added }) => ourHits(ours, added),
  peerMiss: ({ peer, absent }) => peerHits(peer, absent),
  miss: ({ ours, absent }) => ourHits(ours, absent),
  copy: ({ absent }) => copyAll(absent),
  missMany: ({ batched, absent }) => batched.hasMany(absent),
};

const keysTimed = keys.length / 2;
const best = {};
const hits = {};
for (let round = 0; round < ROUNDS; round++) {
  const trials = Array.from({ length: keysTimed / size }, (_, i) => ({
    added: keys.slice(2 * i * size, (2 * i + 1) * size),
    absent: keys.slice((2 * i + 1) * size, (2 * i + 2) * size),
    ours: new BloomFilter({ capacity: size, errorRate: ERROR_RATE }),
    batched: new BloomFilter({ capacity: size, errorRate: ERROR_RATE }),
    peer: PeerFilter.withTargetError(size, ERROR_RATE),
  }));
  for (const [name, step] of Object.entries(steps)) {
    const start = performance.now();
    hits[name] = trials.map(step);
    const cost = ((performance.now() - start) * 1e6) / keysTimed;
    best[name] = Math.min(best[name] ?? cost, cost);
  }
}

const percent = (counts) => (100 * counts.reduce((a, b) => a + b)) / keysTimed;
console.log(
  JSON.stringify([
    { name: 'add', ours: best.add, peer: best.peerAdd, target: 1.3 },
    { name: 'hit', ours: best.hit, peer: best.peerHit, target: 2 },
    { name: 'miss', ours: best.miss, peer: best.peerMiss, target: 2 },
    { name: 'copying the key in with encodeInto, alone', ours: best.copy },
    { name: 'add, in batches', ours: best.addMany, peer: best.peerAdd, target: 2 },
    { name: 'miss, in batches', ours: best.missMany, peer: best.peerMiss, target: 2 },
    { name: 'false hits', unit: '%', ours: percent(hits.miss), peer: percent(hits.peerMiss) },
  ]),
);
