import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { open } from 'urlsieve';
import { buildList, listInfo, mustRun, root, run, scratch, verdicts } from '../support/command.js';
import { copyList, hostNames, publicFiles, readManifest, signManifest } from '../support/lists.js';
import { seededRandom } from '../support/random.js';
import { add, connect, hosts, kinds, verdictOf } from './support.js';

const keyOf = (folder) => ({
  URLSIEVE_SIGNING_KEY: readFileSync(join(folder, 'state/signing.key'), 'utf8'),
});

test('additions and removals arrive by delta, and an idle poll is conditional', async () => {
  const { folder, site, list } = await connect();
  assert.equal(await list.update(), false);
  assert.deepEqual(
    site.requests.splice(0).map(({ status }) => status),
    [304],
  );
  assert.equal(await verdictOf(list, hosts[0]), 'listed');
  await site.untilRequests(5);
  site.requests.length = 0;

  add(folder, 'new.example');
  mustRun(['remove', '--list', folder, hosts[0]]);
  assert.equal(await list.update(), true);
  assert.ok(site.requests[1].bytes < list.info.filterBytes / 4);
  assert.deepEqual(kinds(site), ['manifest.json', 'deltas']);
  assert.equal(await verdictOf(list, 'new.example'), 'listed');
  assert.equal(await verdictOf(list, hosts[0]), 'clean');
  assert.equal(list.info.version, listInfo(folder).version);
});

test('a client of any age catches up with one delta, for the filter and for the hosts', async () => {
  const { folder, site } = await connect();
  const random = seededRandom(4);
  const clients = [];
  for (let i = 0; i < 60; i++) {
    clients.push(await open(site.link));
    await clients.at(-1).newestHosts();
    // Hosts come, go and come back, and some versions leave the filter as it was.
    const url = `new-${random.below(12)}.example${random.pick(['', '', '/path'])}`;
    mustRun([random.pick(['add', 'add', 'remove']), '--force', '--list', folder, url]);
  }
  add(folder, 'last.example');
  const probes = hostNames('new', 12).flatMap((host) => [host, `${host}/path`]);
  const expected = verdicts(folder, probes);
  const newest = await (await open(folder)).newestHosts();
  for (const client of clients) {
    site.requests.length = 0;
    assert.equal(await client.update(), true);
    assert.deepEqual(await client.newestHosts(), newest);
    assert.deepEqual(kinds(site), ['manifest.json', 'deltas', 'deltas']);
    assert.deepEqual(
      (await client.checkMany(probes)).map(({ verdict }) => verdict),
      expected,
    );
  }
  assert.ok(newest.includes('last.example') && newest.includes(hosts[0]));
});

test('a bad delta falls back to the whole filter, and a bad filter to the last good one', async () => {
  const { folder, site, list } = await connect();
  const spoil = (pattern) => {
    site.intercept = ({ url }, response) => pattern.test(url) && response.end('spoilt');
  };
  add(folder, 'one.example');
  spoil(/deltas/);
  assert.equal(await list.update(), true);
  assert.deepEqual(kinds(site), ['manifest.json', 'deltas', 'filters']);

  const { version } = list.info;
  add(folder, 'two.example');
  spoil(/deltas|filters/);
  await assert.rejects(list.update(), { code: 'signature' });
  assert.equal(list.info.version, version);
  assert.equal(await verdictOf(list, 'one.example'), 'listed');

  site.intercept = undefined;
  assert.equal(await list.update(), true);
  assert.equal(await verdictOf(list, 'two.example'), 'listed');
});

test('a signed delta that leads elsewhere is not believed', async () => {
  const { folder, site, list } = await connect();
  const branch = copyList(folder);
  add(folder, 'one.example');
  await list.update();
  add(branch, 'two.example');
  add(branch, 'three.example');
  site.list = branch;
  assert.equal(await list.update(), true);
  assert.deepEqual(
    [...list.mayMatchMany(['one.example', 'two.example', 'three.example'])],
    [0, 1, 1],
  );
});

test('an older version, another list and a wrong key are refused', async () => {
  const { folder, site, list } = await connect();
  const older = copyList(folder);
  add(folder, 'new.example');
  await list.update();
  const sibling = buildList(['other.example'], { env: keyOf(folder), args: ['--name', 'sibling'] });
  const stranger = buildList(['other.example']);
  for (const [served, code, message] of [
    [older, 'refused', /older/],
    [sibling, 'refused', /another list/],
    [stranger, 'signature', /signature/],
  ]) {
    site.list = served;
    await assert.rejects(list.update(), { code, message });
    assert.equal(list.mayMatch('new.example'), true);
  }
  await assert.rejects(open(site.link), { code: 'signature' });
  assert.ok(site.requests.every(({ path }) => !path.includes('key')));
});

test('a link is taken as people write it, and a bad one is named', async () => {
  const { folder, site } = await connect();
  const { key } = listInfo(folder);
  for (const [link, options] of [
    [` ${site.link}\n`],
    [new URL(site.link)],
    [`${site.url}manifest.json#key=${key}`],
    [site.url.slice(0, -1), { key }],
    [join(folder, 'public')],
    [new URL(`file://${folder}`), { key }],
  ]) {
    assert.equal((await open(link, options)).info.entries, hosts.length);
  }
  for (const [link, message] of [
    [site.url, /no key/],
    [`${site.url}#key=abc`, /malformed/],
    [`lists.example/#key=${key}`, /starts with https/],
    ['/no/such/folder', /not a list/],
    [undefined, /needs/],
  ]) {
    await assert.rejects(open(link), { code: 'link', message });
  }
  await assert.rejects(
    open(`${site.url}elsewhere#key=${key}`),
    /elsewhere\/manifest.json: HTTP status 404/,
  );
});

test('a manifest is read up to 1 MiB and no further', async () => {
  const { folder, site } = await connect();
  const manifest = readManifest(folder);
  signManifest(folder, { ...manifest, padding: '' });
  const room = 2 ** 20 - readFileSync(join(folder, 'public/manifest.json')).length;
  signManifest(folder, { ...manifest, padding: 'x'.repeat(room) });
  assert.equal((await open(site.link)).info.entries, listInfo(folder).entries);
  signManifest(folder, { ...manifest, padding: 'x'.repeat(room + 1) });
  await assert.rejects(open(site.link), /longer than the 1048576 bytes/);
  assert.match(run(['info', '--list', folder]).stderr, /larger than 1048576 bytes/);
  signManifest(folder, { ...manifest, format: 3 });
  await assert.rejects(open(site.link), { code: 'format' });
});

test('a list that asks for more than 12 bits of a hash gets no question', async () => {
  const { folder, site } = await connect();
  const index = Buffer.concat([Buffer.from('usi\x01\x0d\0\0\0'), Buffer.alloc(16 << 13)]);
  const sha256 = createHash('sha256').update(index).digest('hex');
  writeFileSync(join(folder, `public/indexes/${sha256.slice(0, 32)}.index`), index);
  signManifest(folder, { ...readManifest(folder), index: { sha256, size: index.length } });
  assert.match((await (await open(site.link)).check(hosts[0])).cause, /more than 12 bits/);
  assert.ok(!kinds(site).includes('buckets'));
});

test('a list that is not renewed keeps working and says that it is stale', async () => {
  const folder = buildList(hosts, { clock: '-3d' });
  const list = await open(folder);
  assert.equal(list.info.stale, true);
  assert.equal(await verdictOf(list, hosts[0]), 'listed');
  assert.match(run(['check', '--list', folder, hosts[0]]).stderr, /is stale/);
  buildList(hosts, { list: folder });
  assert.equal(await list.update(), false);
  assert.equal(list.info.stale, false);
});

test('a cached list opens with no request, offline, and current once five minutes have passed', async (t) => {
  const cacheDir = join(scratch(), 'made/when/needed');
  const { folder, site } = await connect({ cacheDir });
  await open(site.link, { cacheDir });
  assert.deepEqual(kinds(site), []);

  add(folder, 'new.example');
  t.mock.timers.enable({ apis: ['Date'], now: Date.now() + 301_000 });
  assert.equal((await open(site.link, { cacheDir })).mayMatch('new.example'), true);
  assert.deepEqual(kinds(site), ['manifest.json', 'deltas']);

  site.close();
  t.mock.timers.tick(301_000);
  const errors = [];
  const offline = await open(site.link, { cacheDir, onError: (error) => errors.push(error.code) });
  assert.equal(await verdictOf(offline, 'new.example'), 'unconfirmed');
  assert.deepEqual(errors, ['network']);
  offline.close();
});

test('a damaged cache is downloaded again', async () => {
  const cacheDir = scratch();
  const { site } = await connect({ cacheDir });
  const path = join(
    cacheDir,
    readdirSync(cacheDir).find((name) => name.endsWith('.list')),
  );
  const whole = readFileSync(path);
  for (const damaged of [
    whole.with(999, ~whole[999]),
    whole.with(-99, 120),
    whole.subarray(0, 500),
    Buffer.alloc(0),
  ]) {
    writeFileSync(path, damaged);
    assert.ok((await open(site.link, { cacheDir })).mayMatchMany(hosts).every(Boolean));
    assert.deepEqual(kinds(site), ['manifest.json', 'filters']);
  }
});

test('it updates by itself within five minutes, on a timer that holds no process open', async (t) => {
  const folder = buildList(hosts);
  const script = `import { open } from 'urlsieve'; await open(${JSON.stringify(folder)});`;
  assert.equal(
    spawnSync(process.execPath, ['--input-type=module', '-e', script], {
      cwd: root,
      timeout: 60_000,
    }).status,
    0,
  );

  t.mock.timers.enable({ apis: ['setTimeout'] });
  const list = await open(folder);
  add(folder, 'new.example');
  t.mock.timers.tick(300_000);
  for (
    const end = Date.now() + 20_000;
    !list.mayMatch('new.example');
    await new Promise(setImmediate)
  ) {
    assert.ok(Date.now() < end);
  }
});

test('losing state/ strands no client, and old files stay for it', async () => {
  const { folder, list } = await connect();
  const env = keyOf(folder);
  rmSync(join(folder, 'state'), { recursive: true });
  buildList([...hosts, 'new.example'], { list: folder, env });
  assert.equal(await verdictOf(list, hosts[0]), 'listed');
  assert.equal(await list.update(), true);
  assert.equal(await verdictOf(list, 'new.example'), 'listed');
});

test('a changed byte in any published file never turns listed into clean', async () => {
  const urls = hosts.slice(0, 40);
  const folder = buildList(hosts.slice(0, 900));
  const older = new Map();
  await open(folder, {
    cache: { get: async () => {}, set: async (name, bytes) => older.set(name, bytes) },
  });
  add(folder, 'new.example');

  async function outcomesOfClient(held) {
    const cache = { get: async (name) => held.get(name), set: async () => {} };
    const list = await open(folder, { autoUpdate: false, cache }).catch(() => {});
    if (!list) return ['refused'];
    const isCurrent = await list.update().then(
      () => true,
      () => false,
    );
    return (await list.checkMany(isCurrent ? [...urls, 'new.example'] : urls)).map(
      ({ verdict }) => verdict,
    );
  }

  const random = seededRandom(5);
  const seen = [];
  for (const name of publicFiles(folder)) {
    const path = join(folder, 'public', name);
    const whole = readFileSync(path);
    const changes = Math.min(name === 'manifest.json' ? 60 : 6, whole.length);
    for (let i = 0; i < changes; i++) {
      const at = random.below(whole.length);
      writeFileSync(path, whole.with(at, whole[at] ^ (1 << random.below(8))));
      seen.push(
        ...verdicts(folder, [...urls, 'new.example']),
        ...(await outcomesOfClient(new Map())),
        ...(await outcomesOfClient(older)),
      );
    }
    writeFileSync(path, whole);
  }
  assert.deepEqual(new Set(seen), new Set(['listed', 'refused', 'unconfirmed']));
});
