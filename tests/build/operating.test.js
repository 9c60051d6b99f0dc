import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { binary, mustRun, run } from '../support/command.js';
import { hostNames, readManifest, writeFeed } from '../support/lists.js';
import { build, listedAmong, newList } from './support.js';

const contents = (list) =>
  readdirSync(list, { recursive: true, withFileTypes: true })
    .filter((file) => file.isFile() && !file.name.includes('lock'))
    .map((file) => [file.name, readFileSync(join(file.parentPath, file.name))]);

test('--dry-run shows what would be added and removed, and changes nothing', () => {
  const list = newList();
  const args = ['--dry-run'];
  assert.deepEqual(build(list, { a: ['one.example'] }, { args }).report.toAdd, ['one.example']);
  assert.ok(!existsSync(list));
  build(list, { a: ['one.example', 'two.example'] });
  const before = contents(list);
  const feed = writeFeed('a', ['two.example', 'three.example/kit']);
  assert.match(
    mustRun(['build', feed, '--list', list, ...args]),
    /\n\+ three.example\/kit\n- one.example\ndry run: .*2 entries \(\+1 -1\)/,
  );
  assert.deepEqual(contents(list), before);
});

test('a build names what decisions suppress, and ends those that have run out', () => {
  const list = newList();
  const feeds = { a: ['one.example', 'two.example', 'three.example'] };
  build(list, feeds);
  mustRun(['remove', '--list', list, 'one.example', 'unnamed.example']);
  mustRun(['remove', '--list', list, '--for', '2d', 'two.example']);
  assert.deepEqual(build(list, feeds).report.suppressed.sort(), ['one.example', 'two.example']);
  const text = mustRun(['build', writeFeed('a', feeds.a), '--list', list], { clock: '+3d' });
  assert.match(text, /has ended: two.example\n.*suppress 1 entry.*\n +suppressed one.example\n/);
  assert.deepEqual(listedAmong(list, feeds.a), ['two.example', 'three.example']);
});

test('a feed is read again only when its bytes, its settings or the exclusions change', () => {
  const list = newList();
  const a = ['one.example', 'two.example', 'three.example', 'junk', 'bit.ly', 'zebra.com'];
  const feedReport = (lines, args) => build(list, { a: lines }, { args }).report.feeds[0];
  const first = feedReport(a);
  assert.deepEqual(feedReport(a), { ...first, unchanged: true });
  const more = [...a, 'four.example'];
  const category = ['--category', 'scam'];
  for (const args of [[], category, [...category, '--allow', writeFeed('ok.txt', [a[0]])]]) {
    assert.equal(feedReport(more, args).unchanged, undefined);
    assert.equal(feedReport(more, args).unchanged, true);
  }
});

test('a large feed gives the same report and list on one core as on all', () => {
  const hosts = hostNames('a', 60_000);
  const feed = writeFeed('a', [...hosts, 'junk', 'zebra.com', ...hosts.slice(0, 20_000)]);
  const [one, all] = [['taskset', '-c', '0'], ['env']].map(([program, ...args]) => {
    const list = newList();
    const command = [...args, binary, 'build', feed, '--list', list, '--json'];
    const { changedAt: _, ...report } = JSON.parse(spawnSync(program, command).stdout).feeds[0];
    return { report, filter: readManifest(list).filter.sha256 };
  });
  assert.deepEqual([all.report.accepted, all.report.duplicate], [60_000, 20_000]);
  assert.ok(all.filter);
  assert.deepEqual(one, all);
});

test('`newest` and `extension` are checked, and kept for later builds', () => {
  const list = newList();
  const feeds = { a: hostNames('a', 10) };
  build(list, feeds, { args: ['--newest', 'all', '--extension', 'https://lists.example/get'] });
  build(list, feeds);
  assert.match(readFileSync(join(list, 'public/index.html'), 'utf8'), /lists.example\/get/);
  const refusal = (...args) => build(list, feeds, { args }).stderr;
  assert.match(refusal('--newest', '1,000'), /newest must be a number/);
  assert.match(refusal('--extension', 'javascript:alert(1)'), /must be an http\(s\) address/);
});

test('a first build goes on without the suffix list, and without one of its feeds', () => {
  const down = 'http://127.0.0.1:1';
  const feeds = [writeFeed('a', ['one.example', 'co.uk']), `${down}/b.txt`];
  const list = newList();
  const result = run(['build', ...feeds, '--list', list, '--suffixes', `${down}/psl.dat`]);
  assert.equal(result.status, 1);
  assert.match(result.stderr, /--suffixes: .*the built-in list is used/);
  assert.deepEqual(listedAmong(list, ['one.example', 'co.uk']), ['one.example']);
});
