// Runs each fuzz target, as built under ASan and UBSan, on its seeds and on every past find.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root, scratch } from '../support/command.js';
import { targets, writeSeeds } from './seeds.js';

const corpus = scratch();
writeSeeds(corpus);

for (const target of targets) {
  test(`tests/fuzz/${target}.c`, () => {
    const cwd = join(corpus, target);
    const inputs = readdirSync(cwd);
    assert.notEqual(inputs.length, 0);
    const program = join(root, 'build/asan/tests/fuzz', target);
    const result = spawnSync(program, ['-timeout=60', ...inputs], { cwd, encoding: 'utf8' });
    assert.equal(result.status, 0, `${result.error ?? result.stderr}`);
    assert.equal(result.stderr.match(/^Executed /gm).length, inputs.length);
  });
}
