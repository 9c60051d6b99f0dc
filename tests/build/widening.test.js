import assert from 'node:assert/strict';
import { test } from 'node:test';
import { checkUrls, mustRun } from '../support/command.js';
import { writeFeed } from '../support/lists.js';
import { needsShared } from '../support/shared-data.js';
import { catchEarly, harmOfWideningAll } from './early-catches.js';
import { build, daysAgo, listedAmong, newList } from './support.js';

const dated = (urls, days = 1) => ['date,url', ...urls.map((url) => `${daysAgo(days)},${url}`)];
const elsewhere = (url) => `https://${new URL(url).hostname}/another/page`;

function widened(urls, args = []) {
  const list = newList();
  assert.equal(build(list, { a: dated(urls) }, { args: ['--widen', ...args] }).status, 0);
  return list;
}

test('a reported URL lists its host without www., and two hosts list their site', () => {
  const list = widened([
    'https://www.one.example/kit?id=1',
    'https://a.two.example/x',
    'https://b.two.example/',
    'https://a.three.example/x',
    'https://bad.github.io/x',
    'https://bad.weebly.com/x',
    'https://worse.weebly.com/x',
  ]);
  const caught = [
    'm.one.example',
    'c.two.example',
    'a.three.example',
    'bad.github.io',
    'bad.weebly.com',
  ];
  const spared = ['b.three.example', 'good.github.io', 'good.weebly.com'];
  assert.deepEqual(listedAmong(list, [...caught, ...spared]), caught);
  const [guess, report] = checkUrls(list, ['one.example/other', 'www.one.example/kit?id=1']);
  assert.deepEqual([guess.entry, guess.widened], ['one.example', true]);
  assert.deepEqual([report.entry, report.widened], ['www.one.example/kit?id=1', undefined]);
});

test('nothing is widened unasked, or from a bare host', () => {
  const list = newList();
  build(list, { a: dated(['https://one.example/kit']) });
  assert.deepEqual(listedAmong(list, ['one.example']), []);
  assert.deepEqual(listedAmong(widened(['a.two.example', 'www.two.example']), ['two.example']), []);
});

test('known, shared and hacked hosts are never widened', () => {
  const urls = [
    'https://zebra.com/kit/x',
    'https://a.zebra.com/kit',
    'https://sites.google.com/view/bad',
    'https://cutt.ly/abc',
    'https://bucket.s3.amazonaws.com/kit.html',
    'https://pub-1.r2.dev/kit.html',
    'https://bad.sharepoint.com/x',
    'https://gateway.example/ipns/bad.example/',
    'https://gateway-2.example/ipfs/QmYwAPJzv5CZsnA625s3Xf2nemtYgPpHdWEz79ojWnPbdG/',
    'https://blog.example/WP-content/uploads/kit/',
    'https://blog.example/kit',
    'https://shop.example/a/.well-known/',
    'https://home.isp.example/~anna/kit',
    'https://users.isp.example/anna/kit',
    'https://users.isp.example/ben/kit',
    'https://a.top.example/kit',
  ];
  const list = widened(urls, ['--protect', writeFeed('top.txt', ['top.example'])]);
  assert.deepEqual(listedAmong(list, urls), urls);
  assert.deepEqual(listedAmong(list, urls.map(elsewhere)), []);
});

test('widening gives way to allow files and decisions, and returns with `forget`', () => {
  const urls = [
    'https://one.example/kit',
    'https://two.example/kit',
    'https://a.three.example/kit',
  ];
  const feeds = { a: dated(urls) };
  const args = ['--widen', '--allow', writeFeed('allow.txt', ['shop.one.example/cart'])];
  const list = newList();
  const listedHosts = () => listedAmong(list, urls.map(elsewhere)).map((url) => new URL(url).host);
  build(list, feeds, { args });
  assert.deepEqual(listedHosts(), ['two.example', 'a.three.example']);
  mustRun(['remove', '--list', list, 'two.example/page']);
  assert.deepEqual(listedHosts(), ['a.three.example']);
  mustRun(['forget', '--list', list, 'two.example/page']);
  mustRun(['remove', '--list', list, 'three.example']);
  build(list, feeds, { args });
  assert.deepEqual(listedHosts(), ['two.example']);
});

test('a new allow file also narrows what a held feed has widened', () => {
  const list = widened(['https://one.example/kit', 'https://two.example/kit']);
  mustRun(['remove', '--list', list, 'three.example']);
  const args = ['--widen', '--allow', writeFeed('allow.txt', ['one.example/shop'])];
  build(list, { a: null, b: ['three.example'] }, { args });
  const urls = ['one.example/shop', 'three.example', 'one.example/kit', 'two.example/shop'];
  assert.deepEqual(listedAmong(list, urls), urls.slice(2));
});

test('only reports of the last 30 days count, by their date or by their arrival after the first build', () => {
  const list = newList();
  const args = ['--widen'];
  const hosts = ['backlog.example', 'arrived.example', 'old.example', 'recent.example'];
  const b = [...dated(['https://old.example/x'], 31), `${daysAgo(20)},https://recent.example/x`];
  build(list, { a: ['https://backlog.example/x'], b }, { args });
  assert.deepEqual(listedAmong(list, hosts), ['recent.example']);
  const a = ['https://backlog.example/x', 'https://arrived.example/x'];
  for (const [clock, expected] of [
    ['+0d', ['arrived.example', 'recent.example']],
    ['+12d', ['arrived.example']],
    ['+32d', []],
  ]) {
    build(list, { a, b }, { args, clock });
    assert.deepEqual(listedAmong(list, hosts), expected, clock);
  }
});

test('reports that `keep` retains are widened together, but for 30 days only', () => {
  const list = newList();
  const args = ['--widen', '--keep', '90d'];
  build(list, { a: dated(['https://a.one.example/x']) }, { args });
  const a = dated(['https://b.one.example/x']);
  build(list, { a }, { args });
  const urls = ['a.one.example/x', 'c.one.example'];
  assert.deepEqual(listedAmong(list, urls), urls);
  build(list, { a }, { args, clock: '+40d' });
  assert.deepEqual(listedAmong(list, urls), ['a.one.example/x']);
});

for (const [name, floor] of [
  ['jpcert-2024.csv.gz', 5.0],
  ['tweetfeed-2026.csv.gz', 6.7],
]) {
  test(`${name}: ${floor}% of new attacks are caught early, at little cost`, needsShared, (t) => {
    const result = catchEarly(name);
    t.diagnostic(JSON.stringify(result));
    assert.ok(result.widened >= floor && result.harmed.length <= 3);
  });
}

test('widening all the real feeds lists at most three ordinary hosts', needsShared, () => {
  const harmed = harmOfWideningAll();
  assert.ok(harmed.length <= 3, harmed.join(' '));
});
