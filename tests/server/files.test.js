import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { readFileSync, renameSync, rmSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { buildList, listInfo, mustRun, run, scratch } from '../support/command.js';
import { startServer } from '../support/serve.js';
import { testHosting } from './hosting-contract.js';
import {
  bucketPath,
  dial,
  eventually,
  filesIn,
  matchedUrls,
  metric,
  rawStatus,
  requestHead,
} from './support.js';

const manifestOf = (list) => join(list, 'public/manifest.json');
const servedManifest = async ({ url }) => (await fetch(`${url}manifest.json`)).text();
const hasIPv6 = Object.values(networkInterfaces())
  .flat()
  .some(({ address }) => address === '::1');

function addBucket(list, bytes) {
  const path = bucketPath(bytes);
  writeFileSync(join(list, 'public', path), bytes);
  return path;
}

testHosting(startServer);

test('it prints the link, and nothing about any request', async () => {
  const list = buildList(['bad.example']);
  const server = await startServer(list);
  await matchedUrls(server, ['http://bad.example/secret']);
  await fetch(server.url + filesIn(list, 'buckets')[0]);
  await rawStatus(server, '/secret', 'Content-Length: secret');
  assert.doesNotMatch(await (await fetch(`${server.url}metrics`)).text(), /secret|[0-9a-f]{32}/);
  assert.deepEqual(await server.stop(), {
    status: 0,
    signal: null,
    stdout: `http://127.0.0.1:${server.port}/#key=${listInfo(list).key}\n`,
    stderr: '',
  });
});

test('--url gives the address in the link', async () => {
  const list = buildList(['bad.example']);
  for (const [url, address] of [
    ['https://lists.example', 'https://lists.example/'],
    ['https://lists.example/main/', 'https://lists.example/main/'],
    ['http://[::1]:81/main?token=a/b', 'http://[::1]:81/main/?token=a/b'],
  ]) {
    const { link } = await startServer(list, { args: ['--url', url] });
    assert.equal(link, `${address}#key=${listInfo(list).key}`);
  }
});

test('on every address, it prints a link that works here, and says so', async () => {
  const server = await startServer(buildList(['bad.example']), { listen: '0.0.0.0:0' });
  assert.match(server.link, /^http:\/\/127\.0\.0\.1:\d+\/#key=/);
  assert.match((await server.stop()).stderr, /only on this machine; --url/);
});

test('it listens on IPv6', { skip: !hasIPv6 && 'there is no ::1 here' }, async () => {
  const list = buildList(['bad.example']);
  const server = await startServer(list, { listen: '[::1]:0' });
  assert.match(server.link, /^http:\/\/\[::1\]:\d+\/#key=/);
  assert.equal(await servedManifest(server), readFileSync(manifestOf(list), 'utf8'));
});

test('what keeps it from starting is named', async () => {
  const list = buildList(['bad.example']);
  const taken = `127.0.0.1:${(await startServer(list)).port}`;
  const malformed = ['8420', '127.0.0.1', '127.0.0.1:65536', '127.0.0.1:80x', '::1:80', ':80'];
  const badUrls = [
    'lists.example',
    'ftp://a.example',
    'https://',
    'https://a.example/#key=x',
    'https://me:word@a.example',
    'https://a.example/\n',
  ];
  for (const [args, message] of [
    [[], /--list/],
    [[list], /takes no argument/],
    [['--list', scratch()], /manifest\.json|no list/],
    [['--list', list, '--listen', taken], /cannot listen on .*in use/],
    [['--list', list, '--every', '5m'], /--every needs --config/],
    [['--list', list, '--config', 'feeds.ini', '--every', '15'], /--every must be a time/],
    [['--list', scratch(), '--config', 'missing.ini'], /missing\.ini/],
    ...badUrls.map((url) => [['--list', list, '--url', url], /--url is an address such as/]),
    ...malformed.map((address) => [['--list', list, '--listen', address], /give HOST:PORT/]),
  ]) {
    const { status, stdout, stderr } = run(['serve', ...args], { timeout: 20_000 });
    assert.match(stderr, message);
    assert.deepEqual([status, stdout], [2, '']);
  }
});

test('HEAD and 304 carry no body, and keep the connection', async () => {
  const list = buildList(['bad.example']);
  const server = await startServer(list);
  for (const size of [1000, 1_000_000]) {
    const path = `/${addBucket(list, Buffer.alloc(size, '~'))}`;
    const requests = [
      requestHead('HEAD', path),
      requestHead('GET', path, `If-None-Match: W/"${path.match(/\w{32}/)}"`),
      requestHead('GET', path, 'Connection: close'),
    ];
    const replies = await (await dial(server, requests.join(''))).whenClosed;
    const [head, unchanged, whole, body] = replies.split('\r\n\r\n');
    assert.match(head, new RegExp(`^HTTP/1.1 200 .*Content-Length: ${size}$`, 's'));
    assert.match(unchanged, /^HTTP\/1.1 304 /);
    assert.match(whole, /^HTTP\/1.1 200 /);
    assert.equal(body, '~'.repeat(size));
  }
});

test('a new manifest is noticed even with the time and size of the last', async () => {
  const list = buildList(['bad.example']);
  utimesSync(manifestOf(list), 1e9, 1e9);
  const { url } = await startServer(list);
  const before = await fetch(`${url}manifest.json`);
  buildList(['bad.example'], { list });
  utimesSync(manifestOf(list), 1e9, 1e9);
  const headers = { 'if-none-match': before.headers.get('etag') };
  const after = await fetch(`${url}manifest.json`, { headers });
  assert.equal(await after.text(), readFileSync(manifestOf(list), 'utf8'));
  assert.equal(after.headers.get('content-length'), before.headers.get('content-length'));
});

test('public/ may be a link that is switched to another copy', async () => {
  const [first, second] = [buildList(['first.example']), buildList(['second.example'])];
  const folder = scratch();
  symlinkSync(join(first, 'public'), join(folder, 'public'));
  const server = await startServer(folder);
  symlinkSync(join(second, 'public'), join(folder, 'next'));
  renameSync(join(folder, 'next'), join(folder, 'public'));
  assert.equal(await servedManifest(server), readFileSync(manifestOf(second), 'utf8'));
  const key = await (await fetch(`${server.url}key.pub`)).text();
  assert.equal(key, readFileSync(join(second, 'public/key.pub'), 'utf8'));
  assert.equal(await rawStatus(server, '/'), 200);
});

test('a version that does not open leaves the last one in service until it does', async () => {
  const list = buildList(['bad.example']);
  const server = await startServer(list);
  const health = async () => (await fetch(`${server.url}healthz`)).status;
  const urls = ['http://bad.example/', 'http://new.example/'];
  const before = await servedManifest(server);

  process.kill(server.pid, 'SIGSTOP');
  mustRun(['add', '--list', list, 'new.example']);
  renameSync(join(list, 'public/filters'), join(list, 'late'));
  process.kill(server.pid, 'SIGCONT');
  assert.equal(await servedManifest(server), before);
  assert.deepEqual(await matchedUrls(server, urls), urls.slice(0, 1));
  assert.equal(await health(), 503);
  assert.equal(await metric(server, 'list_failing'), 1);

  renameSync(join(list, 'late'), join(list, 'public/filters'));
  await eventually(async () => (await health()) === 200);
  assert.deepEqual(await matchedUrls(server, urls), urls);
  assert.match((await server.stop()).stderr, /^urlsieve: .*filters.*previous version\n$/);
});

test('a link or a FIFO in place of a file is neither read nor waited for', async () => {
  const list = buildList(['bad.example']);
  const server = await startServer(list);
  const fifo = `buckets/${'f'.repeat(32)}.bucket`;
  assert.equal(spawnSync('mkfifo', [join(list, 'public', fifo)]).status, 0);
  assert.equal(await rawStatus(server, `/${fifo}`), 404);

  const before = await servedManifest(server);
  rmSync(manifestOf(list));
  symlinkSync('../state/signing.key', manifestOf(list));
  assert.equal(await servedManifest(server), before);
});

test('a half-copied bucket is neither served nor remembered', async () => {
  const list = buildList(['bad.example']);
  const server = await startServer(list);
  const path = bucketPath('the whole file');
  writeFileSync(join(list, 'public', path), 'the whole');
  assert.equal(await rawStatus(server, `/${path}`), 503);
  addBucket(list, 'the whole file');
  assert.equal(await (await fetch(server.url + path)).text(), 'the whole file');
});

test('files past the 64 MiB cache still arrive, and a new version empties it', async () => {
  const list = buildList(['bad.example']);
  const server = await startServer(list);
  for (let i = 0; i < 530; i++) {
    const bytes = randomBytes(128 * 1024);
    const response = await fetch(server.url + addBucket(list, bytes));
    assert.ok(bytes.equals(Buffer.from(await response.arrayBuffer())));
  }
  assert.equal(await metric(server, 'file_cache_bytes'), 64 * 2 ** 20);
  mustRun(['add', '--list', list, 'new.example']);
  assert.equal(await metric(server, 'file_cache_bytes'), 0);
});

test('the health check passes a stale list, and says that it is stale', async () => {
  for (const [clock, stale] of [
    [undefined, false],
    ['-3d', true],
  ]) {
    const list = buildList(['bad.example'], { clock });
    const response = await fetch(`${(await startServer(list)).url}healthz`);
    assert.equal(response.status, 200);
    assert.deepEqual(await response.json(), { ok: true, version: listInfo(list).version, stale });
  }
});

test('metrics count what happened, in the format of Prometheus', async () => {
  const list = buildList(['bad.example', 'worse.example']);
  const server = await startServer(list);
  await servedManifest(server);
  await servedManifest(server);
  await rawStatus(server, '/nothing');
  await matchedUrls(server, ['bad.example', 'a.example', 'b.example']);
  for (const [name, value] of Object.entries({
    'requests_total{route="manifest",code="200"}': 2,
    'requests_total{route="unknown",code="404"}': 1,
    'lookup_urls_total{verdict="listed"}': 1,
    'lookup_urls_total{verdict="clean"}': 2,
    list_entries: 2,
    list_version: listInfo(list).version,
  })) {
    assert.equal(await metric(server, name), value, name);
  }
  const response = await fetch(`${server.url}metrics`);
  assert.equal(response.headers.get('access-control-allow-origin'), null);
  assert.match(
    await response.text(),
    /^(# HELP (\w+) .+\n# TYPE \2 (counter|gauge)\n(\2(\{.+\})? \d+\n)*)+$/,
  );
});

test("metrics give each feed's last change, which a build of the same entries leaves", async () => {
  const [folder, list] = [scratch(), join(scratch(), 'list')];
  const [frozen, lively] = ['frozen.txt', 'a"b\\.txt'].map((name) => join(folder, name));
  const build = (clock, line) => {
    writeFileSync(frozen, 'bad.example\n');
    writeFileSync(lively, `worse.example\n${line}\n`);
    mustRun(['build', frozen, lively, '--list', list], { clock });
  };
  build('-5d', 'old.example');
  build(undefined, 'new.example');
  const server = await startServer(list);
  const daysSince = async (label) => {
    const seconds = await metric(server, `feed_changed_timestamp_seconds{feed="${label}"}`);
    return Math.round((Date.now() / 1000 - seconds) / 86400);
  };
  assert.deepEqual([await daysSince('frozen.txt'), await daysSince('a\\"b\\\\.txt')], [5, 0]);
});
