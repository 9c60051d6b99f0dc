import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { truncateSync } from 'node:fs';
import { test } from 'node:test';
import { binary } from '../support/command.js';
import {
  assertLists,
  assertRefused,
  assertVerdicts,
  build,
  newList,
  writeFile,
} from './support.js';

const MiB = 2 ** 20;
const urlOfLength = (host, length) => `http://${host}/`.padEnd(length, 'a');
const wrappers = {
  lines: (urls) => urls.join('\n'),
  CSV: (urls) => `id,url\n${urls.map((url) => `1,"${url}"`).join('\n')}`,
  JSON: (urls) => JSON.stringify(urls.map((url) => ({ url }))),
};

for (const [format, wrap] of Object.entries(wrappers)) {
  test(`${format}: an entry of 16 KiB is listed, and longer ones are reported`, () => {
    const fits = urlOfLength('fits.example', 16384);
    const long = [urlOfLength('long.example', 16385), urlOfLength('huge.example', 3 * MiB)];
    const result = build([writeFile(wrap([fits, ...long, 'http://after.example/']))]);
    assertLists(result, [fits, 'after.example']);
    assert.equal(result.feed.junk + result.feed.skipped, 2);
  });
}

test('JSON may be nested 64 deep and no deeper', () => {
  const nested = (depth) => writeFile(`${'['.repeat(depth)}"one.example"${']'.repeat(depth)}`);
  assertLists(build([nested(64)]), ['one.example']);
  assertRefused(build([nested(65)]), /:1: the JSON is nested over 64 deep/);
  assertRefused(build([nested(MiB)]), /nested over 64 deep/);
});

test('a file of over 4 GiB is refused unread', () => {
  const file = writeFile('one.example\n');
  truncateSync(file, 4096 * MiB + 1);
  assertRefused(build([file]), /limit of 4 GiB/);
});

test('a bomb is refused without being parsed', () => {
  const frame = execFileSync('zstd', ['-c'], {
    input: Buffer.alloc(16 * MiB, 'one.example\n\n\n\n\n'),
  });
  const bomb = writeFile(Buffer.concat(Array(257).fill(frame)));
  assertRefused(build([bomb], { timeout: 30000 }), /limit of 4 GiB/);
});

test('long runs of separators and quotes take linear time', () => {
  for (const unit of ['1,', 'a.b,', '"', '"a\n', ' ', '[', '1 ']) {
    const feed = writeFile(`one.example\n${unit.repeat(300000)}\n`);
    assert.equal(build([feed], { timeout: 30000 }).signal, null, unit);
  }
});

// Each sends 150 MB on one line through a pipe, to a process that may allocate less than that.
const floods = {
  'many records': [
    '[',
    '{"url":"http://one.example/","note":"..............."},',
    '{"url":"two.example"}]',
  ],
  'one string': ['["one.example","', 'aaaaaaaaaaaaaaa\\"', '","two.example"]'],
  'one line of text': ['one.example\n', 'aaaaaaaaaaaaaaaa', '\ntwo.example'],
};
for (const [name, [head, unit, tail]] of Object.entries(floods)) {
  test(`memory does not grow with ${name}`, { skip: !!process.env.URLSIEVE_BINARY }, () => {
    const body = Buffer.alloc(Math.floor(150e6 / unit.length) * unit.length, unit);
    const input = Buffer.concat([Buffer.from(head), body, Buffer.from(tail)]);
    const list = newList();
    const command = [`--data=${100 * MiB}`, binary, 'build', '-', '--list', list];
    const { status, stderr } = spawnSync('prlimit', command, { input, encoding: 'utf8' });
    assert.equal(status, 0, stderr);
    assertVerdicts(list, ['one.example', 'two.example'], 'listed');
  });
}
