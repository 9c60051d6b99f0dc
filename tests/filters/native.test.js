// The C library, and the bytes that it shares with the package.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { BloomFilter, CountingBloomFilter, ScalableCountingBloomFilter } from 'urlsieve';
import { root, scratch } from '../support/command.js';
import { build, compile, output } from '../support/library.js';

const CLASSES = {
  bloom: BloomFilter,
  counting: CountingBloomFilter,
  scalable: ScalableCountingBloomFilter,
};
const exchange = compile('tests/filters/exchange.c');

/** As in exchange.c. */
const samples = (count) =>
  Array.from({ length: count }, (_, number) => ({
    key: String(number).padStart(number % 300, '0') + (number % 7 ? '' : 'é😀'),
    id: 1_800_000_000_000 + Math.floor(number / 50),
  }));

function assertLoadsEverywhere(folder, count) {
  output(exchange, ['read', count], { cwd: folder });
  for (const [name, Filter] of Object.entries(CLASSES)) {
    const filter = Filter.fromBytes(readFileSync(join(folder, name)));
    for (const { key, id } of samples(count)) {
      assert.ok(filter.has(key), `${name} has ${key}`);
      assert.notEqual(filter.remove?.(key, id), false);
    }
  }
}

for (const errorRate of [0.3, 0.01, 0.00002, 1e-9]) {
  test(`C and WebAssembly write the same bytes and load each other's, at ${errorRate}`, () => {
    const count = 5000;
    const folder = scratch();
    output(exchange, ['write', count, errorRate], { cwd: folder });
    assertLoadsEverywhere(folder, count);
    for (const [name, Filter] of Object.entries(CLASSES)) {
      const filter = new Filter({ capacity: name === 'scalable' ? count / 10 : count, errorRate });
      for (const { key, id } of samples(count)) filter.add(key, id);
      assert.ok(readFileSync(join(folder, name)).equals(filter.toBytes()), name);
      writeFileSync(join(folder, name), filter.toBytes());
    }
    output(exchange, ['read', count], { cwd: folder });
  });
}

test('filters of format version 1 still open', () => {
  assertLoadsEverywhere(join(root, 'tests/fixtures/filters-v1'), 300);
});

for (const name of ['urlsieve', 'urlsieve-list']) {
  test(`lib${name} exports exactly what its header declares`, () => {
    const header = readFileSync(join(root, `include/${name}.h`), 'utf8');
    const declared = [...new Set(header.match(/\burlsieve_\w+(?=\()/g))].sort();
    for (const [option, library] of [
      ['--extern-only', `lib${name}.a`],
      ['--dynamic', `lib${name}.so`],
    ]) {
      const names = output('nm', [
        option,
        '--defined-only',
        '--just-symbols',
        join(build, library),
      ]);
      assert.deepEqual(names.trim().split('\n').sort(), declared);
    }
  });
}

test('the header works from C++', () => {
  const source = join(scratch(), 'user.cpp');
  writeFileSync(
    source,
    '#include <urlsieve.h>\nint main() { return !*urlsieve_status_text(URLSIEVE_OK); }\n',
  );
  output(compile(source, { compiler: 'clang' }));
});
