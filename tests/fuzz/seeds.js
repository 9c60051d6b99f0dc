// First inputs for each fuzz target: fixtures, past finds, and the files of a list built now.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLEAN, LISTED, wrapped } from '../links/cases.js';
import { buildList, root } from '../support/command.js';
import { hostNames } from '../support/lists.js';

export const targets = readdirSync(join(root, 'tests/fuzz'))
  .filter((name) => name.endsWith('.c'))
  .map((name) => name.slice(0, -2));

const read = (...path) => readFileSync(join(...path));
const readFolder = (...path) =>
  existsSync(join(...path)) ? readdirSync(join(...path)).map((name) => read(...path, name)) : [];

/** As `split_input` in support.h divides them. */
const joinParts = (...parts) =>
  Buffer.concat(parts.flatMap((part) => ['\n~~\n', part].map((p) => Buffer.from(p))).slice(1));

function listSeeds() {
  const entries = ['h.example/a/b', 'h.example/p?id=1', '203.0.113.7', ...hostNames('bad', 30)];
  const list = buildList(entries);
  buildList([...entries, 'bad.example'], { list });
  buildList([...entries.slice(1), 'bad.example', 'new.example'], { list });
  const [filters, hosts, deltas, indexes, buckets] = 'filters hosts deltas indexes buckets'
    .split(' ')
    .map((folder) => readFolder(list, 'public', folder));
  const deltaSeeds = (versions) => [
    joinParts(...versions),
    ...deltas.map((delta) => joinParts(delta, ...versions)),
  ];
  return {
    sieve: filters,
    delta_bits: deltaSeeds(filters),
    delta_lines: deltaSeeds(hosts),
    bucket: buckets.map((bucket) => joinParts(indexes[0], bucket, bucket.subarray(-21))),
    manifest: [read(list, 'public/manifest.json')],
  };
}

function urlSeeds() {
  return JSON.parse(read(root, 'tests/fixtures/matching.json')).flatMap(({ feed, listed, clean }) =>
    [listed, clean].flatMap((urls = []) =>
      urls.flatMap((url, i) => [url, joinParts(feed[i % feed.length], url)]),
    ),
  );
}

const lookupRequest = {
  client: { clientId: 'fuzz', clientVersion: '1' },
  threatInfo: {
    threatTypes: ['MALWARE', 'SOCIAL_ENGINEERING'],
    platformTypes: ['ANY_PLATFORM'],
    threatEntryTypes: ['URL'],
    threatEntries: [{ url: 'http://a.test/' }, { url: 'b.test/p/\u001bé' }, { hash: 'AAAA' }],
  },
};

/** Fills FOLDER/TARGET/ for every target. */
export function writeSeeds(folder) {
  const byKind = {
    feed: ['feeds', 'misread'].flatMap((name) => readFolder(root, 'tests/fixtures', name)),
    filter: readFolder(root, 'tests/fixtures/filters-v1'),
  };
  const byTarget = {
    ...listSeeds(),
    url: [...urlSeeds(), ...wrapped.listed],
    url_trail: [...wrapped.listed, ...wrapped.clean, 'hxxp[:]//h[.]example/?m=a@b.example'],
    links: [...LISTED, ...CLEAN],
    lookup: [JSON.stringify(lookupRequest), 'urls=a.test%2Fp&urls=b.test/p+q&alt=json&key=k'],
    feed_config: [read(root, 'filters/default.ini')],
    feed_sites: ['1,one.example\n2,two.example\n', '// rules\nco.test\n*.ck\n!www.ck\n公司.test\n'],
  };
  for (const target of targets) {
    const seeds = byTarget[target] ?? byKind[target.split('_')[0]];
    mkdirSync(join(folder, target), { recursive: true });
    for (const [i, seed] of [
      ...seeds,
      ...readFolder(root, 'tests/fixtures/fuzz', target),
    ].entries()) {
      writeFileSync(join(folder, target, `seed-${i}`), seed);
    }
  }
}
