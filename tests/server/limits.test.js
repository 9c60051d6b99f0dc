import assert from 'node:assert/strict';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { buildList } from '../support/command.js';
import { startServer } from '../support/serve.js';
import {
  dial,
  eventually,
  LOOKUP_PATH,
  lookupBody,
  matchedUrls,
  metric,
  postLookup,
  rawStatus,
  requestHead,
  statusOf,
} from './support.js';

const MIB = 2 ** 20;
const list = buildList(['bad.example']);
const body = lookupBody(['bad.example']);
const postHead = (...headers) =>
  requestHead('POST', `/${LOOKUP_PATH}`, 'Connection: close', ...headers);

/** A POST whose headers the server has taken, and whose body it awaits. */
async function beginPost(server, length) {
  const socket = await dial(server, postHead(`Content-Length: ${length}`, 'Expect: 100-continue'));
  await once(socket, 'data');
  return socket;
}

function drip(socket) {
  const timer = setInterval(() => socket.write('a'), 200);
  return socket.whenClosed.finally(() => clearInterval(timer));
}

describe('limits', { concurrency: true, timeout: 50_000 }, () => {
  test('silent, idle and dripping clients are cut off, and a steady one is not', async () => {
    const server = await startServer(list);
    const steady = await dial(server);
    const timer = setInterval(() => steady.write(requestHead('GET', '/healthz')), 500).unref();
    await sleep(1000);
    await Promise.all([
      (await dial(server)).whenClosed,
      (await dial(server, requestHead('GET', '/healthz'))).whenClosed,
      drip(await dial(server, 'GET /')),
      drip(await dial(server, 'GET /healthz HTTP/1.1\r\nSlow: ')),
      drip(await dial(server, postHead('Content-Length: 100000'))),
    ]);
    clearInterval(timer);
    assert.equal(await metric(server, 'connections_timed_out_total'), 5);
    assert.equal(steady.destroyed, false);
    steady.destroy();
  });

  test('a client that reads no replies is cut off, but a long download gets its time', async () => {
    const server = await startServer(list);
    const path = `/filters/${'a'.repeat(32)}.sieve`;
    writeFileSync(join(list, 'public', path), Buffer.alloc(32 * MIB));
    const download = (await dial(server, requestHead('GET', path, 'Connection: close'))).pause();
    const deaf = (await dial(server, requestHead('GET', '/metrics').repeat(10_000))).pause();
    await sleep(9000);
    await eventually(async () => (await metric(server, 'connections_timed_out_total')) === 1);
    deaf.destroy();
    assert.ok((await download.resume().whenClosed).length > 32 * MIB);
  });

  test('a body may be 4 MiB, declared or in chunks', async () => {
    const server = await startServer(list);
    const statusAfter = async (text) => statusOf(await (await dial(server, text)).whenClosed);
    const chunked = (size) =>
      `${postHead('Transfer-Encoding: chunked')}${size.toString(16)}\r\n${body.padEnd(size)}\r\n0\r\n\r\n`;
    assert.equal((await postLookup(server, body.padEnd(4 * MIB))).status, 200);
    assert.equal(await statusAfter(chunked(4 * MIB)), 200);
    assert.equal(await statusAfter(chunked(4 * MIB + 1)), 413);
    // Refused on its headers: no body is sent.
    assert.equal(await statusAfter(postHead(`Content-Length: ${4 * MIB + 1}`)), 413);
  });

  test('headers may be 8 KiB, and far larger ones are refused', async () => {
    const server = await startServer(list);
    assert.equal(await rawStatus(server, '/manifest.json', `Big: ${'a'.repeat(8192)}`), 200);
    assert.equal(await rawStatus(server, '/manifest.json', `Big: ${'a'.repeat(16384)}`), 431);
    assert.equal(await rawStatus(server, `/${'a'.repeat(16384)}`), 414);
  });

  test('large requests share 64 MiB, and small ones pass while it is used up', async () => {
    const server = await startServer(list);
    const large = async () => (await postLookup(server, body.padEnd(MIB))).status;
    const unfinished = postHead(`Content-Length: ${4 * MIB}`) + ' '.repeat(4 * MIB - 1);
    const hogs = await Promise.all(Array.from({ length: 16 }, () => dial(server, unfinished)));
    await eventually(async () => (await metric(server, 'request_bytes')) === 16 * (4 * MIB - 1));
    assert.equal(await large(), 503);
    assert.deepEqual(await matchedUrls(server, ['bad.example']), ['bad.example']);
    for (const hog of hogs) hog.destroy();
    await eventually(async () => (await large()) === 200);
  });

  test('idle connections past the limit make way for a newcomer', async () => {
    const server = await startServer(list, { before: ['prlimit', '--nofile=200'] });
    const idle = [];
    for (let i = 0; i < 300; i++) idle.push(await dial(server));
    assert.equal(await rawStatus(server, '/manifest.json'), 200);
    assert.ok((await metric(server, 'connections_evicted_total')) > 200);
    assert.ok((await metric(server, 'connections')) < 100);
    for (const socket of idle) socket.destroy();
  });

  for (const signal of ['SIGTERM', 'SIGINT']) {
    test(`${signal} closes the port, lets a request end and exits with 0`, async () => {
      const server = await startServer(list);
      const underWay = await beginPost(server, body.length);
      const stopped = server.stop(signal);
      await eventually(() =>
        dial(server).then(
          (socket) => !socket.destroy(),
          () => true,
        ),
      );
      underWay.write(body);
      assert.match(await underWay.whenClosed, /200 OK.*"matches"/s);
      assert.equal((await stopped).status, 0);
    });
  }

  test('a request that never ends does not keep the server from stopping', async () => {
    const server = await startServer(list);
    const endless = drip(await beginPost(server, 100_000));
    assert.equal((await server.stop()).status, 0);
    await endless;
  });
});
