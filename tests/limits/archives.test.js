// tests/feeds/limits.test.js has the bomb that is simply too large.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import {
  assertBroken,
  assertLists,
  assertRefused,
  build,
  newList,
  soundFeed,
  writeFile,
} from '../feeds/support.js';
import { scratch, verdicts } from '../support/command.js';
import { runCapped } from './support.js';

const compress = (tool, input) => execFileSync(tool, ['-c'], { input });
const repeat = (bytes, count) => Buffer.alloc(bytes.length * count, bytes);
const buildCapped = (contents, list = newList()) => ({
  ...runCapped(['build', writeFile(contents), '--list', list]),
  list,
});

function tarOf(contents) {
  const folder = scratch();
  writeFile(contents, 'a', folder);
  return execFileSync('tar', ['-cf', '-', 'a'], { cwd: folder });
}

for (const tool of ['gzip', 'bzip2', 'xz', 'zstd']) {
  test(`a million million empty ${tool} streams in a small file are refused`, () => {
    let bomb = compress(tool, '');
    for (const count of [1e6, 1e4]) bomb = compress('zstd', repeat(bomb, count));
    assertRefused(buildCapped(repeat(bomb, 100)), /far more wrapping than content/);
  });

  test(`joined ${tool} streams are one feed, also after an empty one`, () => {
    const streams = ['', 'one.example\n', 'two.example\n'].map((text) => compress(tool, text));
    assertLists(build([writeFile(Buffer.concat(streams))]), ['one.example', 'two.example']);
  });
}

test('archives may nest four deep and no deeper', () => {
  const nested = (depth) => (depth ? gzipSync(nested(depth - 1)) : 'one.example');
  assertLists(build([writeFile(nested(4))]), ['one.example']);
  assertRefused(buildCapped(nested(5)), /nested over 4 deep/);
});

test('an archive may have 100,000 members and no more', () => {
  const member = tarOf('one.example').subarray(0, 1024);
  const { status, stderr, list } = buildCapped(repeat(member, 100_000));
  assert.equal(status, 0, stderr);
  assert.deepEqual(verdicts(list, ['one.example']), ['listed']);
  assertRefused(buildCapped(repeat(member, 100_001)), /over 100000 files/);
});

for (const [name, wrap] of Object.entries({ text: Buffer.from, tar: tarOf })) {
  test(`a changed byte in gzipped ${name} does not list a whole host`, () => {
    const packed = gzipSync(wrap('http://shared.example/kit\n'), { level: 0 });
    const padded = Buffer.concat([packed, Buffer.from('\0\0\n')]);
    assertLists(build([writeFile(padded)]), ['shared.example/kit']);
    packed.write('\n', packed.indexOf('/kit'));
    assertBroken(build([writeFile(packed), soundFeed()]), /damaged \(incorrect data check\)/);
  });
}
