import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { binary, root, scratch } from '../support/command.js';
import { startServer } from '../support/serve.js';
import { matchedUrls } from './support.js';

const unit = readFileSync(join(root, 'deploy/urlsieve.service'), 'utf8');
const skip = spawnSync('systemd-analyze', ['--version']).error && 'systemd-analyze is not on PATH';

test('systemd finds nothing wrong with the unit', { skip }, () => {
  const path = join(scratch(), 'urlsieve.service');
  writeFileSync(path, unit.replace('/usr/local/bin/urlsieve', binary));
  const args = ['verify', '--man=no', path];
  const { status, stderr } = spawnSync('systemd-analyze', args, { encoding: 'utf8' });
  assert.deepEqual([status, stderr], [0, '']);
});

test("the unit's command builds a list and serves it", async () => {
  const folder = scratch();
  writeFileSync(join(folder, 'feeds.ini'), '[feed mine]\nlocation = mine.txt\n');
  writeFileSync(join(folder, 'mine.txt'), 'bad.example\n');
  const [, list, options] = unit
    .replace(/\/(etc|var\/lib)\/urlsieve/g, folder)
    .match(/^ExecStart=\S+ serve --list (\S+) (.*) --listen 127.0.0.1:8420$/m);
  const server = await startServer(list, { args: options.split(' ') });
  assert.deepEqual(await matchedUrls(server, ['bad.example', 'good.example']), ['bad.example']);
});
