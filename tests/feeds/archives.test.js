import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { scratch } from '../support/command.js';
import {
  assertBroken,
  assertLists,
  assertRefused,
  build,
  soundFeed,
  writeFile,
} from './support.js';

const hosts = Array.from({ length: 300 }, (_, i) => `host${i * 7919}.example`);
const text = hosts.join('\n');

function archive(tool, files) {
  const folder = scratch();
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFile(contents, name, folder);
  }
  const out = join(scratch(), 'archive.zip');
  const options = tool === 'zip' ? '-q' : '-cf';
  execFileSync(tool, [options, out, ...Object.keys(files)], { cwd: folder });
  return readFileSync(out);
}

const compress = (tool, input) => execFileSync(tool, ['-c'], { input });
const packers = {
  gzip: () => compress('gzip', text),
  bzip2: () => compress('bzip2', text),
  xz: () => compress('xz', text),
  zstd: () => compress('zstd', text),
  zip: () => archive('zip', { 'feed.txt': text }),
  'tar in gzip': () => gzipSync(archive('tar', { 'feed.txt': text })),
  'xz in zip in gzip': () => gzipSync(archive('zip', { 'feed.xz': compress('xz', text) })),
};

for (const [name, pack] of Object.entries(packers)) {
  test(`${name}: whole, through a pipe, and truncated`, () => {
    const packed = pack();
    assertLists(build([writeFile(packed)]), hosts);
    assertLists(build(['-'], { input: packed }), hosts);
    const half = writeFile(packed.subarray(0, packed.length / 2));
    assertBroken(build([half, soundFeed()]), /truncated or damaged/);
  });
}

for (const tool of ['zip', 'tar']) {
  test(`each member of a ${tool} file has its own format, and the packaging is left out`, () => {
    const packed = archive(tool, {
      'README.md': 'https://publisher.example/',
      'data/a.txt': 'one.example',
      'data/empty.txt': '',
      '__MACOSX/data/._a.txt': Buffer.alloc(200),
      'data/whitelist.txt': 'good.example',
      'data/readme-scams.json': '["two.example"]',
    });
    const result = build([writeFile(packed)]);
    assertLists(result, ['one.example', 'two.example']);
    assert.deepEqual(
      result.feed.examples.skipped.map(({ text }) => text),
      ['README.md', 'data/empty.txt', '__MACOSX/data/._a.txt', 'data/whitelist.txt'],
    );
  });
}

test('a message names the member', () => {
  const packed = archive('zip', { 'a.txt': 'one.example', 'b.json': '[\n"two' });
  assertBroken(build([writeFile(packed), soundFeed()]), /feed\/b\.json:2: /);
});

test('a workbook is refused with the way out', () => {
  const packed = archive('zip', { 'xl/workbook.xml': '<workbook/>' });
  assertRefused(build([writeFile(packed)]), /save it as CSV/);
});

test('a missing file and a folder are broken feeds', () => {
  assertBroken(build([join(scratch(), 'gone'), soundFeed()]), /gone: cannot open it: No such file/);
  assertBroken(build([scratch(), soundFeed()]), /cannot read it: Is a directory/);
});
