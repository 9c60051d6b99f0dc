// The command's options, output and exit status.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { openSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { buildList, listInfo, mustRun, run, runAsync, scratch } from '../support/command.js';
import { copyList, writeFeed } from '../support/lists.js';

const list = buildList(['bad.example', 'h.example/kit'], { args: ['--category', 'malware'] });
const check = (args, options) => run(['check', '--list', list, ...args], options);

test('check prints a line a URL, in order, and its status tells the worst', () => {
  const today = listInfo(list).builtAt.slice(0, 10);
  assert.equal(
    check(['ok.example', 'https://www.bad.example/x', 'a b']).stdout,
    `clean\tok.example\nlisted\thttps://www.bad.example/x\tbad.example\tmalware\tfeed.txt\t${today}\ninvalid\ta b\tnot a web URL\n`,
  );
  for (const [urls, status] of [
    [['ok.example'], 0],
    [['a b', 'bad.example', 'a b'], 1],
    [['ok.example', 'a b'], 2],
  ]) {
    assert.equal(check(urls).status, status);
  }
});

test('check reads stdin as people save it', () => {
  const { stdout } = check(['-'], { input: '\ufeffbad.example\r\n\r\n  \nok.example' });
  assert.match(stdout, /^listed\tbad.example\t.*\n(invalid\t.*\n){2}clean\tok.example\n$/);
  const utf16 = check(['-'], { input: Buffer.from('\ufeffbad.example\n', 'utf16le') });
  assert.deepEqual([utf16.status, utf16.stdout], [2, '']);
  assert.match(utf16.stderr, /UTF-16/);
});

test('check answers each line before the next comes', async () => {
  const running = runAsync(['check', '--list', list, '-']);
  running.child.stdin.write('bad.example\n');
  assert.match((await once(running.child.stdout, 'data'))[0], /^listed/);
  running.child.stdin.end();
  assert.equal((await running).status, 1);
});

test('a missing bucket is an error, never clean', () => {
  const damaged = copyList(list);
  rmSync(join(damaged, 'public/buckets'), { recursive: true });
  const { status, stdout } = run(['check', '--list', damaged, 'bad.example']);
  assert.equal(status, 2);
  assert.match(stdout, /^unconfirmed\tbad.example\tcannot read/);
});

test('control characters and formulas stay text', () => {
  const hostile = 'http://x.example/\x1b[2J\x07\u009b\u202e\tlisted\nlisted';
  const folder = join(scratch(), 'list');
  const feed = writeFeed('feed.txt', ['x.example', 'junk\x1b[2J', 'bit.ly/#\x1b]0;title\x07']);
  const outputs = [
    run(['build', feed, '--list', folder, '--contact', 'a\u202e@x.example']),
    run(['build', feed, '--list', folder, '--json']),
    ...[['check'], ['check', '--json'], ['explain'], ['add'], ['remove']].map((args) =>
      run([...args, '--list', folder, hostile]),
    ),
    run(['info', '--list', folder]),
    run(['info', '--list', hostile]),
    run([hostile]),
  ];
  for (const { stdout, stderr } of outputs) {
    assert.ok(stdout + stderr);
    assert.doesNotMatch((stdout + stderr).replace(/[\t\n]/g, ''), /[\p{Cc}\u202e]/u);
  }
  assert.equal(check([hostile]).stdout.split(/[\t\n]/).length, 3);
  assert.equal(JSON.parse(check(['--json', hostile]).stdout).url, hostile);
  assert.match(check(['=HYPERLINK(1)']).stdout, /\t%3DHYPERLINK/);
});

test('a mistake in the arguments is named', () => {
  const feed = writeFeed('feed.txt', ['a.example']);
  for (const [args, message] of [
    [['bild'], /no command "bild"/],
    [['check', 'a.example'], /needs --list/],
    [['check', '--list'], /--list needs a value/],
    [['check', '--list', list], /needs URLs/],
    [['check', '--list', list, '--jsno', 'x'], /no option --jsno/],
    [['info', '--list', '/no/such'], /\/no\/such is not a list/],
    [['build', '--list', list], /needs a FEED/],
    [['build', feed, '--list', join(list, 'public')], /name the folder above/],
    [['build', feed, '--list', list, '--false-hit-rate', '0.9'], /false-hit.rate/],
    [['build', feed, '--list', list, '--category', 'spam'], /not "spam"/],
  ]) {
    const { status, stdout, stderr } = run(args);
    assert.deepEqual([status, stdout], [2, ''], args.join(' '));
    assert.match(stderr, message);
  }
});

test('output that cannot be written is an error', () => {
  const { status, stderr } = check(['ok.example'], {
    stdio: ['ignore', openSync('/dev/full', 'w'), 'pipe'],
  });
  assert.equal(status, 2);
  assert.match(stderr, /cannot write the output/);
});

test('every command has help', () => {
  const names = [...mustRun(['--help']).matchAll(/^ {2}(\w+) {2,}[A-Z]/gm)].map(
    (match) => match[1],
  );
  assert.equal(names.length, 12);
  for (const name of names)
    assert.match(mustRun([name, '--help']), new RegExp(`^Usage: urlsieve ${name}`));
});
