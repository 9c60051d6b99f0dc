import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { binary, mustRun, root, scratch, verdicts } from '../support/command.js';

const units = readdirSync(join(root, 'deploy')).filter((name) => /\.(service|timer)$/.test(name));
const readUnit = (name) => readFileSync(join(root, 'deploy', name), 'utf8');
const skip = spawnSync('systemd-analyze', ['--version']).error && 'systemd-analyze is not on PATH';

test('systemd finds nothing wrong with the units', { skip }, () => {
  const folder = scratch();
  for (const name of units) {
    writeFileSync(join(folder, name), readUnit(name).replace('/usr/local/bin/urlsieve', binary));
  }
  const args = ['verify', '--man=no', ...units.map((name) => join(folder, name))];
  const { status, stderr } = spawnSync('systemd-analyze', args, { encoding: 'utf8' });
  assert.deepEqual([units.length, status, stderr], [3, 0, '']);
});

test("the build unit's command builds the list that the other unit serves", () => {
  const folder = scratch();
  const argumentsOf = (name) =>
    readUnit(name)
      .match(/^ExecStart=\S+ (.*)/m)[1]
      .replace(/\/(etc|var\/lib)\/urlsieve/g, folder)
      .split(' ');
  writeFileSync(join(folder, 'feeds.ini'), '[feed mine]\nlocation = mine.txt\n');
  writeFileSync(join(folder, 'mine.txt'), 'bad.example\n');
  mustRun(argumentsOf('urlsieve-build.service'));
  const serve = argumentsOf('urlsieve-serve.service');
  assert.deepEqual(verdicts(serve[serve.indexOf('--list') + 1], ['bad.example']), ['listed']);
});
