// wasm/generated is committed, so it can fall behind its sources.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { cpSync, readdirSync, readFileSync, statSync } from 'node:fs';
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

// Compilers differ in their output, so the module is held to the digest of what it was made from.
test('the module was made from these sources; else run `make wasm`', () => {
  assert.equal(
    readFileSync(join(root, 'wasm/generated/sources.sha256'), 'utf8'),
    output('make', ['-s', '--no-print-directory', 'wasm-sources-digest'], { cwd: root }),
  );
});

test('the rest of wasm/generated is what `make wasm` makes of the committed module', () => {
  const fresh = scratch();
  for (const name of ['urlsieve.wasm', 'filters.wasm', 'sources.sha256']) {
    cpSync(join(root, 'wasm/generated', name), join(fresh, name));
  }
  output('make', ['wasm-wrappers', 'page', 'types', `GENERATED=${fresh}`], { cwd: root });
  assert.deepEqual(digests(join(root, 'wasm/generated')), digests(fresh));
});
