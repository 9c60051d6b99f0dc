// Restores, wrong clocks and hostile entries do a list no lasting harm.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { cpSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { open } from 'urlsieve';
import { checkUrls, mustRun, root, run, runAsync, scratch, verdicts } from '../support/command.js';
import { output } from '../support/library.js';
import { copyList, hostNames, publicFiles, readManifest, writeFeed } from '../support/lists.js';
import { serveStatic } from '../support/static-server.js';
import { build, newList } from './support.js';

const feedOf = (count) => writeFeed('feed', hostNames('bad', count));
const keyOf = (list) => ({
  URLSIEVE_SIGNING_KEY: readFileSync(join(list, 'state/signing.key'), 'utf8').trim(),
});
const follow = async (list) => open((await serveStatic(list)).link, { autoUpdate: false });

function restore(backup, list, part = '') {
  rmSync(join(list, part), { recursive: true });
  cpSync(join(backup, part), join(list, part), { recursive: true });
}

test('a decision does not put off the day on which a list turns stale', () => {
  const list = newList();
  build(list, [feedOf(10)]);
  const { staleAt } = readManifest(list);
  for (const verb of ['add', 'remove', 'forget']) {
    mustRun([verb, '--list', list, 'added.example'], { clock: '+3d' });
    assert.equal(readManifest(list).staleAt, staleAt);
  }
});

test('add after restoring an old state/ is refused, until a build has caught up', () => {
  const list = newList();
  build(list, [feedOf(1000)]);
  const backup = copyList(list);
  build(list, [feedOf(6000)]);
  restore(backup, list, 'state');
  const { status, stderr } = run(['add', '--list', list, 'added.example']);
  assert.deepEqual([status, readManifest(list).entries], [2, 6000]);
  assert.match(stderr, /state is older than the published list.*run `urlsieve build`/);
  build(list, [feedOf(6000)]);
  mustRun(['add', '--list', list, 'added.example']);
  assert.equal(readManifest(list).entries, 6001);
});

test('clients follow a renamed list that is rebuilt from its key alone', async () => {
  const list = newList();
  build(list, [feedOf(10), '--name', 'First name']);
  build(list, [feedOf(11), '--name', 'Second name']);
  const client = await follow(list);
  const env = keyOf(list);
  rmSync(list, { recursive: true });
  build(list, [feedOf(12), '--name', 'Second name'], { env });
  await client.update();
  assert.equal(client.info.entries, 12);
});

test('a client that never saw the new name follows once its own list is stale', async () => {
  for (const [clock, entries] of [
    ['-1d', 10],
    ['-3d', 12],
  ]) {
    const list = newList();
    build(list, [feedOf(10), '--name', 'First name'], { clock });
    const client = await follow(list);
    const env = keyOf(list);
    rmSync(list, { recursive: true });
    build(list, [feedOf(12), '--name', 'Second name'], { env });
    const outcome = await client.update().catch(({ code }) => code);
    assert.deepEqual([outcome, client.info.entries], [entries === 10 ? 'refused' : true, entries]);
  }
});

for (const clock of ['+5y', '-5y']) {
  test(`one build with the clock at ${clock} loses no date and locks no client out`, async () => {
    const list = newList();
    build(list, [feedOf(10)], { clock: '-20d' });
    build(list, [feedOf(11)], { clock: '-1h' });
    const dates = () => checkUrls(list, hostNames('bad', 12)).map(({ since }) => since);
    const before = dates();
    const backup = copyList(list);
    const client = await follow(list);
    for (const restores of [false, true]) {
      build(list, [feedOf(12)], { clock });
      await client.update();
      if (restores) restore(backup, list);
      build(list, [feedOf(13)]);
      await client.update();
      assert.deepEqual([client.info.entries, client.info.stale], [13, false]);
      assert.deepEqual(dates().slice(0, 11), before.slice(0, 11));
      assert.ok(Math.abs(Date.parse(dates()[11]) - Date.now()) < 2 * 86_400_000);
    }
  });
}

test('a list without state/ recovers from a clock that was ahead, but takes no old version', async () => {
  const list = newList();
  build(list, [feedOf(10)], { clock: '-3d' });
  const [old, env] = [copyList(list), keyOf(list)];
  const client = await follow(list);
  const rebuild = (count, clock) => {
    rmSync(list, { recursive: true });
    build(list, [feedOf(count)], { env, clock });
  };
  rebuild(11, '+5y');
  await client.update();
  restore(old, list);
  await assert.rejects(client.update(), { code: 'refused' });
  rebuild(12);
  await client.update();
  assert.equal((await client.check('bad-11.example')).verdict, 'listed');
});

test('a clock that steps back a little gives no warning', () => {
  const list = newList();
  const warningAt = (clock) => run(['build', feedOf(10), '--list', list], { clock }).stderr;
  assert.deepEqual([warningAt('+3h'), warningAt('+150m')], ['', '']);
  assert.match(warningAt('+1h'), /the clock says/);
});

test('dates from a first build whose clock was ahead come right within a day', () => {
  const list = newList();
  for (const clock of ['+5y', '-25h', undefined]) build(list, [feedOf(10)], { clock });
  assert.ok(Date.parse(checkUrls(list, ['bad-0.example'])[0].since) <= Date.now());
});

test('hosts that are chosen for their hash do not raise the false hits', async () => {
  const program = join(scratch(), 'chosen-hosts');
  const sources = ['tests/publish/chosen-hosts.c', 'src/core/base/hash.c'];
  output('cc', ['-O1', '-Isrc', ...sources, '-o', program]);
  const chosen = output(program, [], { maxBuffer: 2 ** 24 })
    .trim()
    .split('\n');
  const list = newList();
  const ordinary = hostNames('fine', 400_000);
  const measure = async () => {
    const hits = (await open(list)).mayMatchMany(ordinary).reduce((sum, hit) => sum + hit, 0);
    return { found: hits / ordinary.length, ...readManifest(list) };
  };
  for (const count of [0, 10_000, 100_000, 99_000]) {
    build(list, [feedOf(50_000), writeFeed('chosen', ['one.example', ...chosen.slice(0, count)])]);
    const { found, measuredFalseHitRate } = await measure();
    assert.ok(Math.max(found, measuredFalseHitRate) <= 0.0005, `${count}: ${found}`);
    // These hosts make one probe each, and ordinary URLs 1.23.
    if (!count) assert.ok(Math.abs((found * 1.23) / measuredFalseHitRate - 1) < 0.3);
  }
  assert.deepEqual(new Set(verdicts(list, chosen.slice(0, 99_000))), new Set(['listed']));
});

test('no known site is a false hit, in a patched version either, unless it is listed', async () => {
  const known = readFileSync(join(root, 'filters/known-sites.txt'), 'utf8').match(
    /^[a-z0-9][\w.-]+/gm,
  );
  const list = newList();
  build(list, [feedOf(5000), '--false-hit-rate', '0.02']);
  const hits = async () => {
    const client = await open(list);
    return known.filter(
      (name) =>
        name.split('.').length === 2 && (client.mayMatch(name) || client.mayMatch(`www.${name}`)),
    );
  };
  assert.ok(known.length > 50_000);
  assert.deepEqual(await hits(), []);
  mustRun(['add', '--list', list, '--force', 'zebra.com']);
  build(list, [feedOf(5300)]);
  assert.deepEqual(await hits(), ['zebra.com']);
});

test('a run waits for the one that holds the list', async () => {
  const list = newList();
  build(list, [feedOf(10)]);
  const building = runAsync(['build', 'feed=-', '--list', list]);
  // The pipe drains only once the build reads it, by when it has the lock.
  if (!building.child.stdin.write(`${hostNames('bad', 50_000).join('\n')}\n`))
    await once(building.child.stdin, 'drain');
  const adding = runAsync(['add', '--list', list, 'added.example']);
  setTimeout(() => building.child.stdin.end(), 300);
  assert.deepEqual([(await building).status, (await adding).status], [0, 0]);
  assert.equal(readManifest(list).entries, 50_001);
});

test('replaced files stay for a day, but the large go after an hour when they take 200 MB', () => {
  const list = newList();
  const buildAt = (count, clock) => build(list, [feedOf(count)], { clock });
  buildAt(10);
  const first = publicFiles(list);
  const large = [1, 2, 3].map((i) => `filters/${`${i}`.repeat(32)}.sieve`);
  const left = (names) => names.filter((name) => publicFiles(list).includes(name));
  buildAt(11);
  for (const [i, name] of large.entries()) {
    output('fallocate', ['-l', '80MB', join(list, 'public', name)]);
    buildAt(11, `+${i + 1}m`);
  }
  assert.deepEqual(left(large), large);
  buildAt(11, '+2h');
  assert.deepEqual(left(large), large.slice(1));
  const buckets = first.filter((name) => name.startsWith('buckets/'));
  assert.deepEqual(left(buckets), buckets);
  buildAt(11, '+25h');
  assert.deepEqual(left([...large, ...buckets]), []);
});
