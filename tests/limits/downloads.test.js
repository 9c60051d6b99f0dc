// Servers that never finish. tests/feeds/downloads.test.js has silence and the slow drip, and
// tests/package/confirming.test.js has the same for buckets.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { open } from 'urlsieve';
import { assertRefused, newList } from '../feeds/support.js';
import { buildList } from '../support/command.js';
import { serveStatic } from '../support/static-server.js';
import { flood, MiB, runCappedAsync, serveBytes } from './support.js';

describe('a feed is given up', { concurrency: true, timeout: 120_000 }, () => {
  const OK = 'HTTP/1.1 200 OK\r\n';
  const replies = {
    'when its headers never end': [OK, `Pad: ${'a'.repeat(1000)}\r\n`, /download failed/],
    'when one header never ends': [`${OK}Pad: `, 'a'.repeat(1000), /download failed/],
    'when interim replies never end': ['', 'HTTP/1.1 103 Early Hints\r\n\r\n', /download failed/],
    'when an error page never ends': ['HTTP/1.1 403 No\r\n\r\n', 'a'.repeat(1000), /status 403/],
  };
  for (const [name, [head, piece, message]] of Object.entries(replies)) {
    test(name, async (t) => {
      const site = await serveBytes(t, (socket) => {
        socket.write(head);
        flood(socket, piece.repeat(50));
      });
      assertRefused(await runCappedAsync(['build', site.url, '--list', newList()]), message);
    });
  }

  test('after 15 minutes, when it comes just fast enough and never ends', async (t) => {
    const site = await serveBytes(t, (socket) => {
      socket.write(`${OK}\r\n`);
      flood(socket, 'one.example\n'.repeat(2000), 20);
    });
    const args = ['build', site.url, '--list', newList()];
    assertRefused(await runCappedAsync(args, { clock: '+0 x100' }), /Timeout/);
  });
});

describe('the package keeps its last good version', { concurrency: true, timeout: 120_000 }, () => {
  const bomb = Buffer.concat(Array(1024).fill(gzipSync(Buffer.alloc(16 * MiB))));
  const faults = {
    drips: [(response) => flood(response, 'x', 100), /timed out/],
    'never ends': [(response) => flood(response, Buffer.alloc(MiB)), /longer than/],
    'unpacks to 16 GiB': [
      (response) => response.writeHead(200, { 'content-encoding': 'gzip' }).end(bomb),
      /longer than/,
    ],
    'is a byte too long': [
      (response, file) => response.end(Buffer.concat([file, Buffer.alloc(1)])),
    ],
  };
  const files = { manifest: /manifest/, filter: /filters|deltas/ };
  for (const [kind, pattern] of Object.entries(files)) {
    for (const [name, [fault, message = /longer than|signature/]] of Object.entries(faults)) {
      const folder = buildList(['old.example']);
      test(`when the ${kind} ${name}`, async (t) => {
        const site = await serveStatic(folder);
        t.after(site.close);
        const list = await open(site.link, { timeoutMs: 8000, autoUpdate: false });
        buildList(['old.example', 'new.example'], { list: folder });
        site.intercept = ({ url }, response) => {
          if (pattern.test(url)) fault(response, readFileSync(join(folder, 'public', url)));
          return pattern.test(url);
        };
        await assert.rejects(list.update(), message);
        assert.equal((await list.check('old.example')).verdict, 'listed');
        site.intercept = undefined;
        assert.equal(await list.update(), true);
        assert.equal((await list.check('new.example')).verdict, 'listed');
        assert.ok(process.resourceUsage().maxRSS * 1024 < 512 * MiB);
      });
    }
  }
});
