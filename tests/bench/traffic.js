// What one client takes from `urlsieve serve` in a day, headers included. A real day's changes are
// spread over a build every 15 minutes, and the client polls every five.
import { once } from 'node:events';
import { statSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { open } from 'urlsieve';
import { listInfo, mustRun, scratch } from '../support/command.js';
import { publicFiles, writeFeed } from '../support/lists.js';
import { seededRandom } from '../support/random.js';
import { startServer } from '../support/serve.js';
import { readLines, sharedPath } from '../support/shared-data.js';

const BUILDS = 96;
const POLLS_PER_BUILD = 3;

const [before, after] = [20, 21].map(
  (day) => new Set(readLines(sharedPath(`data/churn/scams-2024-12-${day}.txt.gz`))),
);
const random = seededRandom(1);
const lines = [...new Set([...before, ...after])].map((line) => [line, random.below(BUILDS)]);
const folder = join(scratch(), 'list');

function build(number) {
  const feed = lines.filter(([line, turn]) => (turn < number ? after : before).has(line));
  const path = writeFeed(
    'scams',
    feed.map(([line]) => line),
  );
  const clock = `+${number * 15}m`;
  return JSON.parse(mustRun(['build', path, '--list', folder, '--json'], { clock }));
}

build(0);
const server = await startServer(folder);
const totals = {};
let current;
const meter = createServer((client) => {
  const upstream = connect(server.port, '127.0.0.1');
  client.on('data', (bytes) => {
    current.requests += `${bytes}`.split('GET /').length - 1;
  });
  upstream.on('data', (bytes) => {
    current.bytes += bytes.length;
  });
  for (const socket of [client, upstream]) socket.on('error', () => socket.destroy());
  client.pipe(upstream).pipe(client);
});
await once(meter.listen(0, '127.0.0.1'), 'listening');
const link = server.link.replace(`:${server.port}/`, `:${meter.address().port}/`);

async function measure(name, action) {
  totals[name] ??= { times: 0, requests: 0, bytes: 0 };
  current = totals[name];
  current.times++;
  const result = await action();
  // A check does not wait for its decoys.
  await sleep(100);
  return result;
}

const client = await measure('first download', () => open(link, { autoUpdate: false }));
const sleeper = await measure('first download', () => open(link, { autoUpdate: false }));
let baseId;
async function followNewest() {
  const newest = await measure('changes to the newest entries', () => client.newest());
  if (newest.baseId !== baseId) await measure('a base of newest entries', () => newest.loadBase());
  baseId = newest.baseId;
}
await followNewest();
const listed = [...after].filter((line) => before.has(line) && client.mayMatch(line));
let changes = 0;
for (let number = 1; number <= BUILDS; number++) {
  const { added, removed } = build(number);
  changes += added + removed;
  await measure('poll with an update', () => client.update());
  await followNewest();
  await measure('first hit in a version', () => client.check(random.pick(listed)));
  for (let poll = 1; poll < POLLS_PER_BUILD; poll++)
    await measure('idle poll', () => client.update());
}
await measure('catching up after a day', () => sleeper.update());

const ordinary = readLines(sharedPath('data/benign-urls.txt.gz'));
const hits = client.mayMatchMany(ordinary).reduce((sum, hit) => sum + hit, 0);
const { entries, filterBytes, buckets } = listInfo(folder);
const published = publicFiles(folder).map((name) => statSync(join(folder, 'public', name)).size);
console.log(`public/: ${published.length} files, ${published.reduce((a, b) => a + b)} bytes`);
console.log({ entries, filterBytes, buckets, changes, ordinaryUrls: ordinary.length, hits });
for (const [name, { times, requests, bytes }] of Object.entries(totals)) {
  console.log(
    `${name}: ${(requests / times).toFixed(1)} requests, ${Math.round(bytes / times)} bytes`,
  );
}
process.exit();
