// wasm/generated is committed, so it can fall behind its sources.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root, scratch } from '../support/command.js';
import { output } from './support.js';

const digests = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => statSync(join(folder, name)).isFile())
    .sort()
    .map((name) => {
      const hash = createHash('sha256').update(readFileSync(join(folder, name)));
      return `${name} ${hash.digest('hex').slice(0, 12)}`;
    });

test('wasm/generated is what `make -B wasm` makes', () => {
  const fresh = scratch();
  output('make', ['wasm', `GENERATED=${fresh}`], { cwd: root });
  assert.deepEqual(digests(join(root, 'wasm/generated')), digests(fresh));
});

// Otherwise make, by remaking the files before the tests run, would hide a stale commit.
test('what was remade in wasm/generated is added to git', () => {
  const args = ['ls-files', '--modified', '--others', 'wasm/generated'];
  assert.equal(output('git', args, { cwd: root }), '');
});
