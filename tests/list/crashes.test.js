// A kill or a full disk leaves the previous version or the next one, whole.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { open } from 'urlsieve';
import { buildOnOneCore, newList, plainText } from '../publish/support.js';
import {
  binary,
  buildList,
  mustRun,
  run,
  runAsync,
  scratch,
  verdicts,
} from '../support/command.js';
import { hostNames, readManifest, writeFeed } from '../support/lists.js';
import { seededRandom } from '../support/random.js';
import { serveStatic } from '../support/static-server.js';

const stable = hostNames('stable', 3000);
// The two feeds differ in size, so `entries` tells which one a version came from.
const extras = [hostNames('even', 60), hostNames('odd', 61)];
const feeds = extras.map((extra) => writeFeed('feed.txt', [...stable, ...extra]));
const probes = [stable[0], stable[2999], extras[0][0], extras[1][0], 'fine.example'];
const expected = (side) => [
  'listed',
  'listed',
  ...(side ? ['clean', 'listed'] : ['listed', 'clean']),
  'clean',
];

test('200 kills during builds give a client no wrong verdict and leave no broken list', async () => {
  const folder = buildList([...stable, ...extras[0]]);
  const client = await open((await serveStatic(folder)).link);
  const side = () => client.info.entries - stable.length - extras[0].length;
  const checkClient = async () => {
    await client.update();
    assert.deepEqual(
      (await client.checkMany(probes)).map(({ verdict }) => verdict),
      expected(side()),
    );
  };
  const random = seededRandom(6);
  let [kills, finished, longest] = [0, 0, 100];
  while (kills < 200) {
    const building = runAsync(['build', feeds[1 - side()], '--list', folder]);
    const timer = setTimeout(
      () => building.child.kill('SIGKILL'),
      (0.3 + 0.7 * random.next()) * longest,
    );
    let result;
    building.then((outcome) => {
      result = outcome;
    });
    while (!result) await checkClient();
    clearTimeout(timer);
    // The delays follow the machine, so that kills keep landing all through a build.
    longest *= result.signal ? 1.02 : 0.9;
    if (result.signal) kills++;
    else assert.equal(result.status, 0, result.stderr);
    finished += !result.signal;
    await checkClient();
  }
  assert.ok(finished > 10);
  mustRun(['build', feeds[1], '--list', folder]);
  assert.deepEqual(new Set(verdicts(folder, [...stable, ...extras[1]])), new Set(['listed']));
  const fresh = newList();
  buildOnOneCore(fresh, [feeds[1]]);
  assert.equal(readManifest(folder).entries, readManifest(fresh).entries);
  assert.deepEqual(plainText(folder).hosts, plainText(fresh).hosts);
});

test('a counting filter that is lost, old, or rotten is rebuilt from the store', () => {
  const folder = buildList([...stable, ...extras[0]]);
  const path = join(folder, 'state/counting.filter');
  const old = join(scratch(), 'old');
  cpSync(path, old);
  const build = (side) =>
    JSON.parse(mustRun(['build', feeds[side], '--list', folder, '--json'])).folded;
  assert.equal(build(1), false);
  const harms = [
    () => cpSync(old, path),
    () => rmSync(path),
    () => writeFileSync(path, readFileSync(path).fill(0, 16_000, 24_000)),
  ];
  for (const [i, harm] of harms.entries()) {
    harm();
    assert.equal(build(i % 2), true);
    assert.deepEqual(verdicts(folder, probes), expected(i % 2));
  }
});

const canMount =
  spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'none', scratch()]).status === 0;

test('a disk that fills at any point leaves a whole list', {
  skip: !canMount && 'cannot mount a tmpfs here',
}, () => {
  const folder = buildList([...stable, ...extras[0]]);
  const statuses = new Set();
  for (let freeKiB = 0; !statuses.has(0); freeKiB += 12) {
    const [disk, after] = [scratch(), scratch()];
    const script = `mount -t tmpfs -o size=8m none "$1" && cp -a "$2" "$1/list" &&
      { cat /dev/zero >"$1/filler"; truncate -s -${freeKiB}K "$1/filler"; } 2>/dev/null
      "$3" build "$4" --list "$1/list"; status=$?; cp -a "$1/list/." "$5"; exit $status`;
    const { status, stderr } = spawnSync(
      'unshare',
      ['-rm', 'sh', '-c', script, 'sh', disk, folder, binary, feeds[1], after],
      { encoding: 'utf8' },
    );
    statuses.add(status);
    if (status) assert.match(stderr, /cannot .*(No space left|Input\/output error)/);
    assert.deepEqual(verdicts(after, probes), expected(status ? 0 : 1));
    assert.equal(run(['build', feeds[1], '--list', after]).status, 0);
    assert.deepEqual(verdicts(after, probes), expected(1));
  }
  assert.deepEqual([...statuses], [2, 0]);
});

test('a disk that replaced files have filled is cleared by the next build', {
  skip: !canMount && 'cannot mount a tmpfs here',
}, () => {
  const folder = buildList([...stable, ...extras[0]]);
  const [disk, after] = [scratch(), scratch()];
  const script = `mount -t tmpfs -o size=8m none "$1" && cp -a "$2" "$1/list" || exit 9
    cat /dev/zero >"$1/list/public/filters/${'0'.repeat(32)}.sieve" 2>/dev/null
    "$3" build "$4" --list "$1/list" && cp -a "$1/list/." "$5"`;
  const { status, stderr } = spawnSync(
    'unshare',
    ['-rm', 'sh', '-c', script, 'sh', disk, folder, binary, feeds[1], after],
    { encoding: 'utf8' },
  );
  assert.equal(status, 0, stderr);
  assert.deepEqual(verdicts(after, probes), expected(1));
});
