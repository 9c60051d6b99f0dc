// Confirmations that outlast the host, and lists that need it for no check.
import assert from 'node:assert/strict';
import { hash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { mock, test } from 'node:test';
import { open } from 'urlsieve';
import { Confirmer } from '../../wasm/src/confirm/confirmer.js';
import { Shelf } from '../../wasm/src/confirm/shelf.js';
import { Source } from '../../wasm/src/list/source.js';
import { buildList, listInfo, scratch } from '../support/command.js';
import { findFalseHit, hostNames, readManifest } from '../support/lists.js';
import { seededRandom } from '../support/random.js';
import { add, connect, failWith, hosts, kinds, memoryCache, remove, verdictOf } from './support.js';

test('with cacheDir, a later run confirms with no request, and with the host down', async () => {
  const cacheDir = scratch();
  const { site, list } = await connect({ cacheDir });
  const confirmed = await list.check(hosts[0]);
  await list.checkMany(hosts);
  site.requests.length = 0;
  assert.deepEqual(await (await open(site.link, { cacheDir })).check(hosts[0]), confirmed);
  assert.deepEqual(kinds(site), []);
  site.close();
  assert.deepEqual(await (await open(site.link, { cacheDir })).check(hosts[0]), confirmed);
  assert.equal(confirmed.verdict, 'listed');
});

for (const [change, added] of [
  ['changes every bucket', 200],
  ['has more buckets', 15_000],
]) {
  test(`a confirmed entry stays listed after an update that ${change}`, async () => {
    const cacheDir = scratch();
    const { folder, site, list } = await connect({ cacheDir });
    const confirmed = await list.check(hosts[0]);
    const { buckets } = listInfo(folder);
    buildList([...hosts, ...hostNames('new', added)], { list: folder, args: ['--force'] });
    assert.equal(listInfo(folder).buckets > buckets, added > 200);
    assert.equal(await list.update(), true);
    site.close();
    for (const client of [list, await open(site.link, { cacheDir })]) {
      assert.deepEqual(await client.check(hosts[0]), confirmed);
      // An older bucket lacks it, and must not clear it.
      const results = await client.checkMany(hostNames('new', 100));
      assert.deepEqual(new Set(results.map(({ verdict }) => verdict)), new Set(['unconfirmed']));
    }
  });
}

test('a confirmed entry that is delisted is clean, also with the host down', async () => {
  const cacheDir = scratch();
  const { folder, site, list } = await connect({ cacheDir });
  assert.equal(await verdictOf(list, hosts[0]), 'listed');
  remove(folder, hosts[0]);
  await list.update();
  site.close();
  assert.equal(await verdictOf(await open(site.link, { cacheDir }), hosts[0]), 'clean');
});

test('a cache of the caller is given no history', async () => {
  const cache = memoryCache();
  const { site, list } = await connect({ cache });
  await list.checkMany(hosts);
  assert.deepEqual([...cache.records.keys()].sort(), ['list', 'poll']);
  site.close();
  assert.equal(await verdictOf(await open(site.link, { cache }), hosts[0]), 'unconfirmed');
});

test('stored buckets that are damaged or swapped never clear a listed URL', async () => {
  const cacheDir = scratch();
  const { site, list } = await connect({ cacheDir });
  await list.checkMany(hosts);
  const paths = readdirSync(cacheDir)
    .filter((name) => name.includes('bucket'))
    .map((name) => join(cacheDir, name));
  const stored = paths.map((path) => readFileSync(path));
  for (const spoil of [(i) => stored[i].with(20, ~stored[i][20]), (i) => stored.at(i - 1)]) {
    for (const [i, path] of paths.entries()) writeFileSync(path, spoil(i));
    const results = await (await open(site.link, { cacheDir })).checkMany(hosts);
    assert.ok(results.every(({ verdict }) => verdict === 'listed'));
    assert.equal(kinds(site).filter((kind) => kind === 'buckets').length >= paths.length, true);
  }
});

test('a complete list sends nothing for a check, and updates only the buckets that changed', async () => {
  const { folder, site, list } = await connect({ complete: true }, hosts, [
    '--false-hit-rate',
    '0.01',
  ]);
  const results = await list.checkMany([...hosts, findFalseHit(list)]);
  assert.deepEqual(
    results.map(({ verdict }) => verdict),
    [...hosts.map(() => 'listed'), 'clean'],
  );
  assert.equal((await list.explain(hosts[0])).askedHost, false);
  assert.deepEqual(kinds(site), []);

  add(folder, 'new.example');
  assert.equal(await list.update(), true);
  assert.deepEqual(kinds(site).slice(2), ['indexes', 'buckets']);
  assert.equal(await verdictOf(list, 'new.example'), 'listed');
  assert.deepEqual(kinds(site), []);
});

test('a complete list takes a version only with all of its buckets, and resumes', async () => {
  const { folder, site, list } = await connect({ complete: true });
  const { version } = list.info;
  add(folder, ...hostNames('new', 200));
  let count = 0;
  site.intercept = ({ url }, response) =>
    url.includes('buckets') && ++count === 5 && response.writeHead(500).end();
  await assert.rejects(list.update(), { status: 500 });
  assert.equal(list.info.version, version);
  site.requests.length = 0;
  assert.ok((await list.checkMany(hosts)).every(({ verdict }) => verdict === 'listed'));
  assert.deepEqual(kinds(site), []);

  assert.equal(await list.update(), true);
  assert.equal(kinds(site).filter((kind) => kind === 'buckets').length, 1);
  failWith(site, 500, /buckets/);
  await assert.rejects(open(site.link, { complete: true }), { status: 500 });
});

for (const [name, makeOptions] of Object.entries({
  cacheDir: () => ({ cacheDir: scratch() }),
  cache: () => ({ cache: memoryCache() }),
})) {
  test(`a complete list opens whole from its ${name}`, async () => {
    const options = { ...makeOptions(), complete: true };
    const { site } = await connect(options);
    const results = await (await open(site.link, options)).checkMany(hosts);
    assert.ok(results.every(({ verdict }) => verdict === 'listed'));
    assert.deepEqual(kinds(site), []);
  });
}

test('a cached list that cannot be completed says so, and still asks nothing for a check', async () => {
  const cacheDir = scratch();
  const { site } = await connect({ cacheDir });
  failWith(site, 503);
  const errors = [];
  const list = await open(site.link, {
    cacheDir,
    complete: true,
    onError: (e) => errors.push(e.status),
  });
  assert.deepEqual([errors, list.info.lastError.status], [[503], 503]);
  site.intercept = undefined;
  site.requests.length = 0;
  assert.equal(await verdictOf(list, hosts[0], { retry: true }), 'unconfirmed');
  assert.deepEqual(kinds(site), []);
  await list.update();
  assert.equal(await verdictOf(list, hosts[0]), 'listed');
});

test('through changes, restarts and a host that drops requests, no verdict is wrong', async () => {
  const random = seededRandom(6);
  const { folder, site } = await connect();
  const urls = hostNames('new', 12);
  const listed = new Set();
  const listedIn = new Map([[listInfo(folder).version, new Set()]]);
  const clients = [{}, { complete: true }].map((options) => ({
    options: { ...options, cacheDir: scratch(), autoUpdate: false },
  }));
  for (const client of clients) client.list = await open(site.link, client.options);
  site.intercept = (_, response) => random.below(5) === 0 && response.writeHead(503).end();

  const seen = new Set();
  for (let round = 0; round < 25; round++) {
    const url = random.pick(urls);
    if (listed.delete(url)) remove(folder, url);
    else add(folder, ...listed.add(url));
    listedIn.set(listInfo(folder).version, new Set(listed));
    for (const client of clients) {
      if (random.below(3) === 0) client.list = await open(site.link, client.options);
      await client.list.update().catch(() => {});
      const truth = listedIn.get(client.list.info.version);
      for (const { url, verdict } of await client.list.checkMany(urls, { retry: true })) {
        assert.ok([truth.has(url) ? 'listed' : 'clean', 'unconfirmed'].includes(verdict), url);
        seen.add(verdict);
      }
    }
  }
  assert.deepEqual(seen, new Set(['listed', 'clean', 'unconfirmed']));
});

test('buckets past the limit on memory are dropped, and fetched again when needed', async () => {
  const folder = buildList(hosts);
  const source = new Source(folder, {});
  const getSigned = mock.method(source, 'getSigned');
  const fetchesWith = async (mostBytes) => {
    const shelf = new Shelf(undefined, mostBytes);
    const confirmer = new Confirmer(source, shelf, readManifest(folder), true);
    getSigned.mock.resetCalls();
    for (const host of hosts.slice(0, 300)) {
      assert.ok(await confirmer.confirm(hash('sha256', host, 'buffer'), { retry: false }));
    }
    return getSigned.mock.callCount();
  };
  assert.equal(await fetchesWith(Infinity), listInfo(folder).buckets + 1);
  assert.ok((await fetchesWith(20_000)) > 150);
});
