// `serve --config`: one service that builds and serves.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { open } from 'urlsieve';
import { buildList, FAKETIME, listInfo, runAsync, scratch } from '../support/command.js';
import { spawnServer, startServer } from '../support/serve.js';
import { eventually, freePort, manyHosts, matchedUrls, metric, startMirror } from './support.js';

const hosts = manyHosts(20);
const newList = () => join(scratch(), 'list');
const optionsFor = ({ config }) => ({ args: ['--config', config, '--every', '1s'] });
const lists = async (server, url) => (await matchedUrls(server, [url])).length > 0;

async function health({ url }) {
  const response = await fetch(`${url}healthz`);
  return { status: response.status, ...(await response.json()) };
}
const whenBuildsEnd = (server, result) =>
  eventually(async () => (await health(server)).build.result === result);

async function startService(t, feeds) {
  const [mirror, list] = [await startMirror(feeds), newList()];
  const server = await startServer(list, optionsFor(mirror));
  t.after(() => server.stop());
  return { mirror, list, server };
}

/** Makes the next build wait for its feed, until `release` gives the lines. */
async function stallNextBuild({ mirror, server }) {
  let release;
  const lines = new Promise((resolve) => {
    release = resolve;
  });
  const before = mirror.requests;
  mirror.feeds.feed = lines;
  await eventually(() => mirror.requests > before);
  const pid = Number(readFileSync(`/proc/${server.pid}/task/${server.pid}/children`, 'utf8'));
  assert.ok(pid > 1);
  return { pid, release };
}

function isRunning(pid) {
  try {
    return !readFileSync(`/proc/${pid}/stat`, 'utf8').includes(') Z ');
  } catch {
    return false;
  }
}

/** The environment of a process whose clock `setClock` moves while it runs. */
function movableClock() {
  const file = join(scratch(), 'clock');
  const setClock = (offset) => {
    writeFileSync(`${file}.new`, offset);
    renameSync(`${file}.new`, file);
  };
  setClock('+0');
  const LD_PRELOAD =
    `${execFileSync('sh', ['-c', FAKETIME, '+0', 'printenv', 'LD_PRELOAD'])}`.trim();
  const env = {
    LD_PRELOAD,
    FAKETIME_TIMESTAMP_FILE: file,
    FAKETIME_NO_CACHE: '1',
    FAKETIME_DONT_FAKE_MONOTONIC: '0',
  };
  return { env, setClock };
}

describe('serve --config', { concurrency: 3 }, () => {
  test('it makes the list, prints only its link, and follows the feeds', async (t) => {
    const { mirror, list, server } = await startService(t, { feed: hosts });
    const client = await open(server.link, { autoUpdate: false });
    assert.equal((await client.check(hosts[0])).verdict, 'listed');

    mirror.feeds.feed = [...hosts, 'new.example'];
    await eventually(() => lists(server, 'new.example'));
    await whenBuildsEnd(server, 'ok');
    assert.ok((await metric(server, 'builds_total{result="ok"}')) >= 1);
    const { status, stdout, stderr } = await server.stop();
    assert.deepEqual([status, stdout], [0, `${server.url}#key=${listInfo(list).key}\n`]);
    assert.match(stderr, /feed/, "the builds' reports");
  });

  test('by default it builds every 15 minutes, and gives a build an hour', async (t) => {
    const mirror = await startMirror({ feed: hosts });
    const { env, setClock } = movableClock();
    const server = await startServer(newList(), { args: ['--config', mirror.config], env });
    t.after(() => server.stop());
    await whenBuildsEnd(server, 'ok');
    setClock('+10m');
    await sleep(1500);
    assert.equal(mirror.requests, 1);

    const stalling = stallNextBuild({ mirror, server });
    setClock('+20m');
    const build = await stalling;
    process.kill(build.pid, 'SIGSTOP');
    setClock('+90m');
    await eventually(() => !isRunning(build.pid));
    await whenBuildsEnd(server, 'crashed');
    build.release(hosts);
  });

  test('a first build with one feed down gives a list', async (t) => {
    const { server } = await startService(t, { feed: hosts, down: undefined });
    assert.ok(await lists(server, hosts[0]));
    await whenBuildsEnd(server, 'partial');
  });

  test('until a first build succeeds, nothing is called clean, and it tries again', async (t) => {
    const mirror = await startMirror({ feed: undefined });
    const listen = `127.0.0.1:${await freePort()}`;
    const { whenLinked, stop } = spawnServer(newList(), { listen, ...optionsFor(mirror) });
    t.after(() => stop());
    const server = { url: `http://${listen}/` };
    await eventually(() => mirror.requests > 0);
    await whenBuildsEnd(server, 'failed');
    const { status, ok } = await health(server);
    assert.deepEqual([status, ok], [503, false]);
    assert.equal(await metric(server, 'list_failing'), 1);
    await assert.rejects(lists(server, hosts[0]), /not built yet/);

    mirror.feeds.feed = hosts;
    assert.match(await whenLinked(), /#key=/);
    assert.ok(await lists(server, hosts[0]));
    assert.equal((await health(server)).status, 200);
  });

  test('failing builds show in the health check and the metrics, and serving goes on', async (t) => {
    const { mirror, server } = await startService(t, { feed: hosts });
    const config = readFileSync(mirror.config);
    writeFileSync(mirror.config, '[lost]\nsecret = word\n');
    await whenBuildsEnd(server, 'failed');
    const { status, ok, build } = await health(server);
    assert.deepEqual([status, ok], [200, true]);
    assert.deepEqual(Object.keys(build), ['running', 'result', 'endedAt', 'failures']);
    assert.ok((await metric(server, 'build_failures')) >= 1);
    assert.ok(await lists(server, hosts[0]));

    writeFileSync(mirror.config, config);
    await whenBuildsEnd(server, 'ok');
    assert.equal(await metric(server, 'build_failures'), 0);
  });

  test('a list that is there is served even when the configuration is lost', async (t) => {
    const server = await startServer(buildList(hosts), optionsFor({ config: 'missing.ini' }));
    t.after(() => server.stop());
    await whenBuildsEnd(server, 'failed');
    assert.ok(await lists(server, hosts[0]));
    assert.match((await server.stop()).stderr, /missing\.ini/);
  });

  test('a build that hangs or crashes never interrupts serving', async (t) => {
    const service = await startService(t, { feed: hosts });
    const { server } = service;
    const build = await stallNextBuild(service);
    assert.equal(await metric(server, 'build_running'), 1);
    assert.ok(await lists(server, hosts[0]));

    process.kill(build.pid, 'SIGKILL');
    await whenBuildsEnd(server, 'crashed');
    assert.equal(await metric(server, 'builds_total{result="crashed"}'), 1);
    assert.ok(await lists(server, hosts[0]));
    build.release([...hosts, 'new.example']);
    await eventually(() => lists(server, 'new.example'));
  });

  test('`add` during a build waits its turn, and neither change is lost', async (t) => {
    const service = await startService(t, { feed: hosts });
    const build = await stallNextBuild(service);
    const adding = runAsync(['add', '--list', service.list, 'added.example']);
    assert.equal(await Promise.race([adding, sleep(1000, 'waits')]), 'waits');
    build.release([...hosts, 'new.example']);
    assert.equal((await adding).status, 0);
    const urls = ['added.example', 'new.example'];
    assert.deepEqual(await matchedUrls(service.server, urls), urls);
  });

  for (const signal of ['SIGTERM', 'SIGKILL']) {
    test(`${signal} leaves no build behind`, async (t) => {
      const service = await startService(t, { feed: hosts });
      const build = await stallNextBuild(service);
      await service.server.stop(signal);
      await eventually(() => !isRunning(build.pid));
      build.release(hosts);
    });
  }
});
