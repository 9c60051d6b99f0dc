// What format 1 stored must open in every later release. Never remake tests/fixtures/list-v1.
// The signing key in it is for this fixture alone.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { open, UrlFilter } from 'urlsieve';
import { checkUrls, mustRun, root } from '../support/command.js';
import { copyList } from '../support/lists.js';
import { serveStatic } from '../support/static-server.js';

const fixture = (...parts) => join(root, 'tests/fixtures/list-v1', ...parts);
const LONG = `h.example/${'long'.repeat(150)}`;
const ENTRIES = {
  'https://www.bad.example/': 'bad.example',
  'h.example/a/b/c': 'h.example/a/b',
  'h.example/p?id=1&x': 'h.example/p?id=1',
  'h.example/AnyCase': 'h.example/anycase',
  '198.51.100.7/x': '198.51.100.7/x',
  'bücher.example': 'xn--bcher-kva.example',
  [LONG]: LONG,
  'added.example': 'added.example',
  'delisted.example': undefined,
  'h.example/a': undefined,
};
const urls = Object.keys(ENTRIES);

function assertWhole(results) {
  assert.deepEqual(
    results.map(({ verdict, entry }) => [verdict, entry]),
    Object.values(ENTRIES).map((entry) => [entry ? 'listed' : 'clean', entry]),
  );
  const [{ category, feeds, since }] = results;
  assert.deepEqual([category, feeds, since], ['scam', ['feed.txt'], '2027-01-03']);
}

test('its public files give the same answers to the command and the package', async () => {
  assertWhole(checkUrls(fixture('list'), urls));
  assertWhole(await (await open(fixture('list'))).checkMany(urls));
});

test('its state builds on, with its decisions and dates, and no fold', () => {
  const list = copyList(fixture('list'));
  const args = ['build', fixture('feed.txt'), '--list', list, '--category', 'scam', '--json'];
  const { added, removed, folded } = JSON.parse(mustRun(args));
  assert.deepEqual([added, removed, folded], [0, 0, false]);
  assertWhole(checkUrls(list, urls));
});

test("a client's cache opens with no request, and catches up by its deltas", async () => {
  const site = await serveStatic(fixture('list'));
  const cache = { get: async (name) => readFileSync(fixture('cache', name)), set: async () => {} };
  const list = await open(site.link, { cache, autoUpdate: false });
  assert.ok((await list.newestHosts()).includes('delisted.example'));
  assert.deepEqual([list.mayMatch('delisted.example'), site.requests], [true, []]);
  await list.update();
  assert.ok((await list.newestHosts()).includes('added.example'));
  const asked = site.requests.map(({ path }) => path.split('/')[1]);
  assert.deepEqual(asked, ['manifest.json', 'deltas', 'deltas']);
  assertWhole(await list.checkMany(urls));
});

test('a bare filter loads', () => {
  const filter = UrlFilter.fromBytes(readFileSync(fixture('bare.sieve')));
  assert.deepEqual([...filter.mayMatchMany(urls.slice(0, 3))], [1, 1, 0]);
});
