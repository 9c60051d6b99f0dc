// `make run`, with a loopback mirror in place of the public feeds.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { listInfo, root, scratch } from '../support/command.js';
import { matchedUrls, startMirror } from './support.js';

test('make run says where the extension is, then serves a list that it keeps', async (t) => {
  const { config } = await startMirror({ feed: ['bad.example'] });
  const folder = scratch();
  const settings = {
    RUN_CONFIG: config,
    RUN_OPTIONS: '--listen 127.0.0.1:0',
    XDG_DATA_HOME: folder,
    EXTENSION: join(folder, 'extension'),
    EXTENSION_KEY: join(folder, 'key.pem'),
  };
  const args = Object.entries(settings).map(([name, value]) => `${name}=${value}`);
  const make = spawn('make', ['-s', '-o', 'build/urlsieve', 'run', ...args], { cwd: root });
  const ended = once(make, 'close');
  t.after(() => make.kill() && ended);
  let [printed, link] = ['', undefined];
  for await (const line of createInterface({ input: make.stdout })) {
    printed += `${line}\n`;
    link = line.match(/^http:.*#key=.*/)?.[0];
    if (link) break;
  }
  assert.ok(link?.endsWith(listInfo(join(folder, 'urlsieve/default')).key), printed);
  assert.ok(existsSync(join(printed.match(/Load unpacked\s+(.*)/)[1], 'manifest.json')));
  assert.deepEqual(await matchedUrls({ url: link.split('#')[0] }, ['bad.example']), [
    'bad.example',
  ]);
});
