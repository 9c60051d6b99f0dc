// Runs each cmocka program in tests/c, as built under ASan and UBSan.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root, scratch } from './support/command.js';

for (const file of readdirSync(join(root, 'tests/c')).filter((name) => name.endsWith('.c'))) {
  test(`tests/c/${file}`, () => {
    const program = join(root, 'build/asan/tests/c', file.slice(0, -2));
    const result = spawnSync(program, { cwd: scratch(), encoding: 'utf8' });
    assert.equal(result.status, 0, `${result.error ?? ''}${result.stdout}${result.stderr}`);
  });
}
