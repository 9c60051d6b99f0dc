// liburlsieve-list, as a C program uses it.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { mustRun, scratch } from '../support/command.js';
import { compile, output } from '../support/library.js';
import { writeFeed } from '../support/lists.js';

const check = compile('examples/check.c', { library: 'urlsieve-list' });

test('each verdict comes with its reason', () => {
  const list = join(scratch(), 'list');
  const feeds = [
    writeFeed('a', ['नमस्ते.example', 'h.example/kit']),
    writeFeed('b', ['h.example/kit']),
  ];
  mustRun(['build', ...feeds, '--list', list, '--category', 'scam']);
  assert.equal(
    output(check, [list, 'HTTP://H.example/kit/x', 'www.नमस्ते.example', 'h.example', 'tel:1']),
    'listed as h.example/kit, scam, by a b\n' +
      'listed as xn--h2bhs4b8d8a.example, scam, by a\nclean\nnot a web URL\n',
  );
  rmSync(join(list, 'public/buckets'), { recursive: true });
  assert.match(output(check, [list, 'h.example/kit']), /^cannot .*buckets/);
});

test('a folder that is no list is named', () => {
  const { status, stderr } = spawnSync(check, [scratch()], { encoding: 'utf8' });
  assert.equal(status, 2);
  assert.match(stderr, /is not a list/);
});
