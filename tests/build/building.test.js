// `build` and its guards. How each format is read is in tests/feeds.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { open } from 'urlsieve';
import {
  buildList,
  checkUrls,
  listInfo,
  mustRun,
  run,
  runAsync,
  verdicts,
} from '../support/command.js';
import { copyList, hostNames, publicFiles, readManifest, writeFeed } from '../support/lists.js';
import { build, newList } from './support.js';

test('the report counts each fate, with examples by line', () => {
  const lines = [
    '# title',
    'a.example',
    'http://A.example/',
    'bit.ly',
    '106',
    'b.example/x',
    'ok.example/x',
  ];
  const args = ['--allow', writeFeed('allow.txt', ['ok.example'])];
  const { report } = build(newList(), { 'feed.txt': lines }, { args });
  const { examples, changedAt, ...counts } = report.feeds[0];
  assert.deepEqual(counts, {
    name: 'feed.txt',
    status: 'ok',
    format: 'lines',
    read: 6,
    accepted: 2,
    duplicate: 1,
    junk: 1,
    protected: 1,
    allowed: 1,
    skipped: 0,
    doubted: 0,
    widened: 0,
    plan: 'lines',
  });
  assert.ok(Math.abs(Date.now() - Date.parse(changedAt)) < 600_000);
  assert.deepEqual(examples.protected, [{ line: 4, text: 'bit.ly', reason: 'a protected host' }]);
  assert.deepEqual(
    [examples.duplicate[0].line, examples.junk[0].line, examples.allowed[0].line],
    [3, 5, 7],
  );
  const text = mustRun(['build', writeFeed('feed.txt', lines), '--list', newList()]);
  assert.match(
    text,
    /6 read, 3 accepted, 1 duplicate, 1 junk, 1 protected\n.*line 3.*\n.*line 5: 106/,
  );
});

test('an entry has all its feeds, the gravest category and the first date; no path is published', () => {
  const list = newList();
  const feeds = { 'scam.txt': ['x.example', 'y.example'], 'malware.txt': ['x.example'] };
  build(list, { 'scam.txt': feeds['scam.txt'] }, { clock: '@2026-03-04 12:00:00' });
  build(list, feeds);
  assert.deepEqual(checkUrls(list, ['x.example']), [
    {
      url: 'x.example',
      verdict: 'listed',
      entry: 'x.example',
      category: 'malware',
      feeds: ['scam.txt', 'malware.txt'],
      since: '2026-03-04',
    },
  ]);
  for (const name of publicFiles(list))
    assert.ok(!readFileSync(join(list, 'public', name)).includes(tmpdir()), name);
});

test('a build with no change renews only the time', () => {
  const list = buildList(hostNames('bad', 2000));
  const [before, files] = [readManifest(list), publicFiles(list)];
  buildList(hostNames('bad', 2000).reverse(), { list });
  const after = readManifest(list);
  assert.ok(after.builtAt > before.builtAt && after.staleAt > before.staleAt);
  const timeless = { signature: '', builtAt: '', staleAt: '' };
  assert.deepEqual({ ...after, ...timeless }, { ...before, ...timeless });
  assert.deepEqual(publicFiles(list), files);
});

test('settings are kept, and a restored backup still moves forward', () => {
  const args = ['--name', 'Main', '--contact', 'abuse@lists.example', '--false-hit-rate', '0.01'];
  const list = buildList(['a.example'], { args });
  const backup = copyList(list);
  buildList(['a.example', 'b.example'], { list });
  buildList(['a.example', 'c.example'], { list: backup });
  const { name, contact, falseHitRate, version } = listInfo(backup);
  assert.deepEqual([name, contact, falseHitRate], ['Main', 'abuse@lists.example', 0.01]);
  assert.ok(version > listInfo(list).version);
  buildList(['a.example', 'd.example'], { list: backup, clock: '-1d' });
  assert.ok(listInfo(backup).version > version);
});

const brokenFeeds = {
  'an error page': ['<!DOCTYPE html>', '<html><body>502 Bad Gateway</body></html>'],
  'an empty feed': [],
  'a feed that lost over half': hostNames('a', 49),
};

for (const [name, broken] of Object.entries(brokenFeeds)) {
  test(`${name} keeps its last good entries for a week, and the others are published`, () => {
    const list = newList();
    const others = hostNames('b', 200);
    build(list, { a: hostNames('a', 100), b: others });
    const next = { a: broken, b: [...others, 'new.example'] };
    const held = build(list, next, { clock: '+6d' });
    assert.deepEqual([held.status, held.report.feeds[0].status], [1, 'held']);
    assert.match(held.stderr, /a: .*last good entries stay until/);
    assert.deepEqual(verdicts(list, ['a-99.example', 'new.example']), ['listed', 'listed']);
    build(list, next, { clock: '+8d' });
    assert.deepEqual(verdicts(list, ['a-99.example', 'new.example']), ['clean', 'listed']);
  });
}

test('losing exactly half is taken, and --force takes more', () => {
  const list = newList();
  build(list, { a: hostNames('a', 100) });
  assert.equal(build(list, { a: hostNames('a', 50) }).status, 0);
  assert.equal(build(list, { a: [] }, { args: ['--force'] }).report.entries, 0);
  assert.deepEqual(verdicts(list, ['a-1.example']), ['clean']);
});

test('a list whose feeds all fail turns stale on time, and newly protected entries leave it', () => {
  const list = newList();
  build(list, { a: hostNames('a', 10) });
  const { staleAt } = listInfo(list);
  const args = ['--protect', writeFeed('top.csv', ['1,a-3.example'])];
  assert.equal(build(list, { a: [] }, { clock: '+1d', args }).status, 1);
  assert.equal(listInfo(list).staleAt, staleAt);
  assert.deepEqual(verdicts(list, ['a-2.example', 'a-3.example']), ['listed', 'clean']);
});

test('a forgotten feed is reported, and refused when it was most of the list', () => {
  const list = newList();
  const feeds = { big: hostNames('a', 100), small: hostNames('b', 10) };
  build(list, feeds);
  const before = readManifest(list);
  const refused = build(list, { small: feeds.small });
  assert.equal(refused.status, 2);
  assert.match(refused.stderr, /from 110 entries to 10.*--force/);
  assert.deepEqual(readManifest(list), before);
  assert.deepEqual(build(list, { big: feeds.big }).report.dropped, ['small']);
  build(list, { other: feeds.small }, { args: ['--force'] });
  assert.deepEqual(
    checkUrls(list, ['a-1.example', 'b-1.example']).map(({ feeds }) => feeds),
    [undefined, ['other']],
  );
});

test('a first build with no usable feed publishes nothing', () => {
  const list = newList();
  const { status, stderr } = run(['build', '/no/such/feed.txt', '--list', list]);
  assert.equal(status, 2);
  assert.match(stderr, /feed\.txt.*No such file/);
  assert.ok(!existsSync(join(list, 'public')));
});

test('--protect covers the host, its www. form and its parents, and nothing of their users', () => {
  const args = [
    '--protect',
    writeFeed('top.csv', ['1,shop.mall.example']),
    '--suffixes',
    writeFeed('psl.dat', [
      '// ===BEGIN ICANN DOMAINS===',
      'bücher.example',
      '*.zone.example',
      '!own.zone.example',
    ]),
  ];
  const leftOut = [
    'shop.mall.example',
    'www.shop.mall.example',
    'mall.example',
    'shop.mall.example/login',
    'bücher.example',
    'any.zone.example',
    'zone.example',
  ];
  const kept = [
    'me.shop.mall.example',
    'shop.mall.example/~me',
    'me.bücher.example',
    'me.any.zone.example',
    'own.zone.example',
  ];
  const list = buildList([...leftOut, ...kept], { args });
  assert.deepEqual(verdicts(list, [...leftOut, ...kept]), [
    ...leftOut.map(() => 'clean'),
    ...kept.map(() => 'listed'),
  ]);
  assert.match(
    run(['explain', '--list', list, 'mall.example']).stdout,
    /mall.example is left out: it is a protected host; named by feed.txt/,
  );
  assert.equal(
    build(list, { 'feed.txt': kept }, { args: ['--protect', '/no/such.csv'] }).status,
    2,
  );
});

test('a protected host is never a false hit, in any version', async () => {
  const popular = hostNames('popular', 5000);
  const args = ['--false-hit-rate', '0.1', '--protect', writeFeed('top.txt', popular)];
  const folder = buildList(hostNames('bad', 3000), { args });
  const list = await open(folder);
  const hits = (urls) => urls.filter((url) => list.mayMatch(url)).length;
  assert.ok(hits(hostNames('plain', 5000)) > 100);
  assert.equal(hits(popular.map((host) => `https://www.${host}/`)), 0);
  mustRun(['add', '--list', folder, '--force', popular[0], ...hostNames('more', 200)]);
  await list.update();
  assert.deepEqual(
    popular.filter((url) => list.mayMatch(url)),
    [popular[0]],
  );
});

test('--allow says when a broader entry overrules it', () => {
  const args = ['--allow', writeFeed('allow.txt', ['ok.bad.example'])];
  assert.match(
    build(newList(), { a: ['bad.example'] }, { args }).stderr,
    /ok.bad.example is allowed, but stays listed under bad.example/,
  );
});

test('the key is private, comes from the environment if given, and is never made twice', () => {
  const list = buildList(['a.example']);
  assert.equal(statSync(join(list, 'state/signing.key')).mode & 0o777, 0o600);
  const env = { URLSIEVE_SIGNING_KEY: mustRun(['keygen']) };
  assert.match(build(list, { 'feed.txt': ['a.example'] }, { env }).stderr, /not the one behind/);
  rmSync(join(list, 'state'), { recursive: true });
  assert.match(build(list, { 'feed.txt': ['a.example'] }).stderr, /signing key is missing/);
  assert.match(
    build(newList(), { a: ['a.example'] }, { env: { URLSIEVE_SIGNING_KEY: '' } }).stderr,
    /holds no signing key/,
  );

  const [one, two] = [buildList(['a.example'], { env }), buildList(['b.example'], { env })];
  assert.equal(listInfo(one).key, listInfo(two).key);
  assert.ok(!existsSync(join(one, 'state/signing.key')));
});

test('`add` waits for a build that is running', async () => {
  const list = buildList(['a.example']);
  const first = runAsync(['build', 'feed.txt=-', '--list', list]);
  // More than a pipe holds: once it has drained, the build is reading, and so has the lock.
  first.child.stdin.write('c.example\n'.repeat(100_000));
  await once(first.child.stdin, 'drain');
  const second = runAsync(['add', '--list', list, 'b.example']);
  first.child.stdin.end();
  assert.deepEqual([(await first).status, (await second).status], [0, 0]);
  assert.deepEqual(verdicts(list, ['b.example', 'c.example']), ['listed', 'listed']);
});

test('replaced files stay for a day and then go; other files stay', () => {
  const list = buildList(hostNames('a', 1000));
  const first = publicFiles(list);
  writeFileSync(join(list, 'public/filters/index.html'), '');
  const rebuild = (clock) => buildList(hostNames('a', 1001), { list, clock });
  rebuild('+5d');
  rebuild('+143h');
  assert.deepEqual(
    first.filter((name) => !publicFiles(list).includes(name)),
    [],
  );
  rebuild('+145h');
  assert.equal(publicFiles(list).filter((name) => name.startsWith('filters/')).length, 2);
  assert.equal(
    publicFiles(list).filter((name) => name.startsWith('buckets/')).length,
    listInfo(list).buckets,
  );
  assert.deepEqual(verdicts(list, ['a-1000.example']), ['listed']);
});

test('a build repairs damaged and missing files', () => {
  const hosts = hostNames('a', 1000);
  const list = buildList(hosts);
  for (const [i, name] of publicFiles(list)
    .filter((name) => name !== 'key.pub')
    .entries()) {
    if (i % 2) rmSync(join(list, 'public', name));
    else writeFileSync(join(list, 'public', name), 'rot');
  }
  buildList(hosts, { list });
  assert.deepEqual(new Set(verdicts(list, hosts)), new Set(['listed']));
});

test('every bucket hides its entries among 200 or more', () => {
  for (const [count, buckets] of [
    [10, 1],
    [399, 1],
    [1000, 4],
    [20_000, 64],
  ]) {
    const list = buildList(hostNames('a', count));
    assert.equal(listInfo(list).buckets, buckets);
    for (const name of publicFiles(list).filter((name) => name.startsWith('buckets/'))) {
      assert.ok((statSync(join(list, 'public', name)).size - 8) / 21 >= Math.min(count, 200));
    }
  }
});

test('the newest hosts leave out paths, covered hosts, older hosts and private feeds', async () => {
  const list = newList();
  const old = hostNames('old', 50_000);
  const feeds = (name, lines) => `[feed ${name}]\nlocation = ${writeFeed(name, lines)}\n`;
  buildList(old, { list, clock: '-2d' });
  const config = writeFeed('list.ini', [
    feeds('feed.txt', [...old, 'new.example', 'sub.new.example', 'h.example/x', 'both.example']),
    feeds('secret', ['secret.example', 'both.example']),
    'redistribute = false',
  ]);
  mustRun(['build', '--config', config, '--list', list]);
  const hosts = await (await open(list)).newestHosts();
  assert.equal(hosts.length, 50_000);
  assert.deepEqual(
    hosts.filter((host) => !host.startsWith('old-')),
    ['both.example', 'new.example'],
  );
  assert.deepEqual(verdicts(list, ['secret.example']), ['listed']);
});
