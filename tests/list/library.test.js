// liburlsieve-list, as a C program uses it.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { buildList, mustRun, scratch } from '../support/command.js';
import { compile, output } from '../support/library.js';
import { writeFeed } from '../support/lists.js';

const check = compile('examples/check.c', { library: 'urlsieve-list' });
const follower = compile('tests/list/follower.c', { library: 'urlsieve-list' });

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

/** A C program that holds a list open, and answers one URL at a time. */
function follow(t, list) {
  const child = spawn(follower, [list]);
  t.after(() => child.stdin.end());
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  return async (url) => {
    child.stdin.write(`${url}\n`);
    return (await lines.next()).value;
  };
}

test('one call follows the list, and keeps the last good version', async (t) => {
  const list = buildList(['old.example']);
  const ask = follow(t, list);
  assert.equal(await ask('new.example'), 'clean');
  buildList(['new.example'], { list });
  assert.equal(await ask('new.example'), 'listed new.example');
  assert.equal(await ask('old.example'), 'clean');

  const manifest = join(list, 'public/manifest.json');
  const whole = readFileSync(manifest);
  writeFileSync(manifest, whole.subarray(0, 200));
  assert.match(await ask('new.example'), /^\(cannot use .*manifest.json.*\) listed new.example$/);
  writeFileSync(manifest, whole);
  assert.equal(await ask('new.example'), 'listed new.example');
});

test('a result tells its target, and whether it was widened', async (t) => {
  const today = new Date().toISOString().slice(0, 10);
  const feed = join(scratch(), 'dated.csv');
  writeFileSync(feed, `date,url\n${today},https://kit.example/a/login.php\n`);
  const list = join(scratch(), 'list');
  mustRun(['build', feed, '--widen', '--list', list]);
  const ask = follow(t, list);
  const wrapped = (url) => `https://www.google.com/url?q=${url}`;
  assert.equal(await ask('kit.example/b'), 'listed kit.example widened');
  assert.equal(await ask('kit.example/a/login.php'), 'listed kit.example/a/login.php');
  assert.equal(
    await ask(wrapped('https://kit.example/b')),
    'listed kit.example widened via https://kit.example/b',
  );
  assert.equal(await ask(wrapped('https://ok.example/')), 'clean via https://ok.example/');
  assert.equal(await ask('ok.example'), 'clean');
  assert.equal(await ask('ok.example)'), 'invalid');
});
