// Errors name their real cause, and reach the caller where the manual says.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { normalizeLink, open } from 'urlsieve';
import { buildList, listInfo, scratch } from '../support/command.js';
import { copyList } from '../support/lists.js';
import { add, connect, failWith, hosts, kinds, memoryCache, verdictOf } from './support.js';

const page = '\n<!doctype html><title>Sign in</title>';
const replies = [
  ['a 404', (r) => r.writeHead(404).end(page), { code: 'network', reason: 'status', status: 404 }],
  ['a 500', (r) => r.writeHead(500).end(), { code: 'network', reason: 'status', status: 500 }],
  ['a sign-in page', (r) => r.end(page), { code: 'network', reason: 'webPage' }],
  [
    'a long page',
    (r) => r.end(`\ufeff${page}`.padEnd(5e6)),
    { code: 'network', reason: 'webPage' },
  ],
  ['a 511', (r) => r.writeHead(511).end(), { code: 'network', reason: 'webPage' }],
  ['a cut connection', (r) => r.destroy(), { code: 'network', reason: 'unreachable' }],
  ['silence', () => {}, { code: 'network', reason: 'timeout' }],
];

for (const [name, reply, expected] of replies) {
  test(`${name} is named by open, update, info and check`, async () => {
    const options = { timeoutMs: expected.reason === 'timeout' ? 1500 : 30_000 };
    const { site, list } = await connect(options, hosts.slice(0, 10));
    site.intercept = (_, response) => reply(response) || true;
    const [{ failure, cause }] = await Promise.all([
      list.check(hosts[0]),
      assert.rejects(open(site.link, options), expected),
      assert.rejects(list.update(), expected),
    ]);
    assert.deepEqual(failure, { ...expected, message: cause });
    const { message, ...lastError } = list.info.lastError;
    assert.deepEqual(lastError, expected);
    assert.match(message, /^cannot get http:.*manifest.json: ./);
  });
}

test('info shows why updates are refused, until one succeeds', async () => {
  const { folder, site, list } = await connect();
  const older = copyList(folder);
  add(folder, 'new.example');
  await list.update();
  assert.equal(list.info.lastError, undefined);
  site.list = older;
  await assert.rejects(list.update());
  assert.equal(JSON.parse(JSON.stringify(list.info)).lastError.reason, 'older');
  site.list = folder;
  await list.update();
  assert.equal(list.info.lastError, undefined);
});

test("no error shows a link's token", async () => {
  const { site } = await connect({}, hosts.slice(0, 10));
  failWith(site, 401);
  const link = site.link.replace('#', '?token=secret#');
  for (const given of [link, [link]]) {
    await assert.rejects(
      open(given),
      ({ message }) => /401/.test(message) && !/secret/.test(message),
    );
  }
});

test('a cache that cannot be written stops nothing, and is caught up later', async () => {
  const errors = [];
  const cache = memoryCache();
  const { set } = cache;
  cache.set = () => Promise.reject(new Error('the disk is full'));
  const { folder, site, list } = await connect({ cache, onError: (error) => errors.push(error) });
  add(folder, 'new.example');
  assert.equal(await list.update(), true);
  assert.ok((await list.newestHosts()).includes('new.example'));
  assert.deepEqual(
    errors.map(({ code, message }) => `${code}: ${message}`),
    Array(2).fill('cache: cannot write the cache: the disk is full'),
  );
  assert.equal(list.info.lastError.code, 'cache');

  cache.set = set;
  assert.equal(await list.update(), false);
  site.close();
  assert.equal((await open(site.link, { cache })).mayMatch('new.example'), true);
});

test('a cacheDir that cannot be used is reported once, not for each bucket', async () => {
  const file = join(scratch(), 'file');
  writeFileSync(file, '');
  const errors = [];
  const onError = ({ code, message }) => errors.push(`${code} ${message.split(':')[0]}`);
  const { list } = await connect({ cacheDir: join(file, 'cache'), onError });
  assert.deepEqual(errors, ['cache cannot read the cache', 'cache cannot write the cache']);
  assert.ok((await list.checkMany(hosts)).every(({ verdict }) => verdict === 'listed'));
  assert.ok(errors.length <= 3);
});

test('folders stay the same when the working folder changes', async (t) => {
  const before = process.cwd();
  t.after(() => process.chdir(before));
  const { folder, site } = await connect();
  process.chdir(dirname(folder));
  const [local, cached] = [
    await open(basename(folder)),
    await open(site.link, { cacheDir: 'cache' }),
  ];
  process.chdir(scratch());
  add(folder, 'new.example');
  assert.deepEqual([await local.update(), await cached.update()], [true, true]);
  assert.equal(await verdictOf(local, 'new.example'), 'listed');
  site.requests.length = 0;
  const cacheDir = pathToFileURL(join(dirname(folder), 'cache'));
  assert.equal((await open(site.link, { cacheDir })).mayMatch('new.example'), true);
  assert.deepEqual(kinds(site), []);
});

test('ignore takes whole entries, as a string or in any iterable', async () => {
  const list = await open(buildList(['bad.example', 'not-bad.example']));
  assert.equal(await verdictOf(list, 'bad.example', { ignore: 'not-bad.example' }), 'listed');
  for (const ignore of ['bad.example', new Set(['bad.example']), ['bad.example'].values()]) {
    const results = await list.checkMany(['bad.example', 'a.bad.example', 'not-bad.example'], {
      ignore,
    });
    assert.deepEqual(
      results.map(({ verdict }) => verdict),
      ['clean', 'clean', 'listed'],
    );
  }
  await assert.rejects(list.check('fine.example', { ignore: 1 }), TypeError);
});

test('checkMany reads each URL of a generator that reuses its object', async () => {
  function* reusing() {
    const url = new URL('https://bad.example/');
    yield url;
    url.hostname = 'fine.example';
    yield url;
  }
  const results = await (await open(buildList(['bad.example']))).checkMany(reusing());
  assert.deepEqual(
    results.map(({ verdict }) => verdict),
    ['listed', 'clean'],
  );
});

test('an option of the wrong kind is named', async () => {
  const folder = buildList(['bad.example']);
  for (const option of [
    { autoUpdate: 'false' },
    { complete: 'no' },
    { onError: 'log' },
    { fetch: {} },
    { cache: 'folder' },
    { cacheDir: true },
  ]) {
    const message = new RegExp(`^${Object.keys(option)}`);
    await assert.rejects(open(folder, option), { name: 'TypeError', message });
  }
});

test('every spelling of a link has one normal form', () => {
  const { key } = listInfo(buildList(['bad.example']));
  const normal = `https://lists.example/main/#key=${key}`;
  for (const place of [
    'HTTPS://Lists.example:443/main',
    ' https://lists.example/main/?',
    'https://lists.example/main/manifest.json',
    'https://lists.example/x/../main/index.html',
  ]) {
    assert.equal(normalizeLink(`${place}#key=${key}\n`), normal);
  }
  assert.throws(() => normalizeLink('mylist'), { code: 'link' });
  assert.throws(() => normalizeLink('https://lists.example/'), { code: 'link', reason: 'noKey' });
});
