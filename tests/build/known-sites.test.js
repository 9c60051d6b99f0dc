import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { open } from 'urlsieve';
import { buildList, mustRun, root, run } from '../support/command.js';
import { hostNames, writeFeed } from '../support/lists.js';
import { build, knownSites, listedAmong, newList, standings } from './support.js';

const doubted = ({ report }, i = 0) => report.feeds[i].examples.doubted.map(({ text }) => text);
const sites = ['nflxvideo.net', 'www.amazon.ie', 'zebra.com', 'blog.naver.com', 'polyfill.io'];

test('known sites are doubted however many feeds name them, and the report says what to do', () => {
  const list = newList();
  const feed = [...sites, 'zebra.com/index.php', 'zebra.com/kit/login', 'bad.example'];
  const result = build(list, { a: feed, b: feed });
  assert.deepEqual(listedAmong(list, feed), ['zebra.com/kit/login', 'bad.example']);
  assert.deepEqual(doubted(result, 1), [...sites, 'zebra.com/index.php']);
  const text = mustRun(['build', writeFeed('a', feed), '--list', newList()]);
  assert.match(text, /8 read, 2 accepted, .*6 doubted/);
  assert.match(text, /line 5: polyfill.io \(a known site\).*urlsieve add.*--trusted/s);
});

test('a trusted feed or the operator lists a known site, but no platform', () => {
  const list = newList();
  const feeds = { a: [...sites, 'cutt.ly', 'mooo.com'] };
  build(list, feeds, { args: ['--trusted'] });
  assert.deepEqual(listedAmong(list, feeds.a), sites);
  build(list, feeds);
  assert.deepEqual(listedAmong(list, feeds.a), []);
  mustRun(['add', '--list', list, 'polyfill.io']);
  build(list, feeds);
  assert.deepEqual(listedAmong(list, feeds.a), ['polyfill.io']);
});

test('subdomains of a known site are doubted until the feeds together name three', () => {
  const list = newList();
  const a = ['support.roku.com', 'www.support.roku.com', 'one.roku.com', 'a.example'];
  assert.equal(doubted(build(list, { a, b: ['b.example'] })).length, 3);
  const three = build(list, { a, b: ['b.example', 'two.roku.com'] });
  assert.deepEqual([three.report.feeds[0].unchanged, three.report.feeds[0].accepted], [true, 4]);
  assert.deepEqual(listedAmong(list, a), a);
  assert.deepEqual(standings(build(list, { a: null, b: ['b.example'] })), ['held', 'ok']);
  assert.deepEqual(listedAmong(list, a), ['a.example']);
});

test('a doubted entry that `keep` retains stays doubted', () => {
  const list = newList();
  const args = ['--keep', '30d'];
  build(list, { a: ['support.roku.com', 'a.example'] }, { args });
  build(list, { a: ['b.example', 'zebra.com'] }, { args });
  assert.deepEqual(listedAmong(list, ['support.roku.com', 'a.example']), ['a.example']);
});

test('tenants are listed, and the suffixes and regions above them are not', () => {
  const tenants = [
    'bad.weebly.com',
    'bad.github.io',
    'bad.mooo.com',
    'bad.s3.us-east-1.amazonaws.com',
    'ec2-192-0-2-1.compute-1.amazonaws.com',
    'x.eth.limo',
    'your-account-was-suspended.zebra.com',
    'u1234567.zebra.com',
  ];
  const above = [
    'co.ck',
    'kent.sch.uk',
    'us-east-2.compute.amazonaws.com',
    'ams1.vultrobjects.com',
  ];
  const all = [...tenants, ...above, 'eth.limo', 'compute-1.amazonaws.com'];
  assert.deepEqual(listedAmong(buildList(all), all), tenants);
});

test("a victim's address on a known site's own page lists only that URL", () => {
  const hosts = ['accounts.google.com', 'zebra.com', 'id.zebra.com', 'bad.github.io'];
  const urlsOf = (name) => hosts.map((host) => `https://${host}/signin?email=${name}@mail.example`);
  const list = buildList(urlsOf('one'));
  assert.deepEqual(listedAmong(list, urlsOf('one')), urlsOf('one'));
  assert.deepEqual(listedAmong(list, urlsOf('two')), urlsOf('two').slice(-1));
});

test('`add` finds platforms throughout the set, which it searches without an index', () => {
  const list = buildList(['bad.example']);
  const platforms = readFileSync(join(root, 'filters/known-sites.txt'), 'utf8').match(
    /^\S+(?= hosting$)/gm,
  );
  for (const name of [platforms[0], platforms[platforms.length >> 1], platforms.at(-1)]) {
    assert.match(run(['add', '--list', list, name]).stderr, /protected/, name);
    mustRun(['add', '--list', list, `${name}.example`]);
  }
});

test('no known site is a false hit', async () => {
  const list = await open(
    buildList(hostNames('bad', 3000), { args: ['--false-hit-rate', '0.01'] }),
  );
  const hits = (urls) => urls.filter((url) => list.mayMatch(url));
  assert.ok(hits(hostNames('plain', 20_000)).length > 20);
  assert.deepEqual(hits(knownSites().map((site) => `https://www.${site}/`)), []);
});
