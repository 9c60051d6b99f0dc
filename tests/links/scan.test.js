// `urlsieve scan`.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { binary, buildList, mustRun, run, runAsync, scratch } from '../support/command.js';
import { copyList } from '../support/lists.js';
import { CLEAN, ENTRIES, LISTED, wrapped } from './cases.js';

const list = buildList(ENTRIES);
const cwd = scratch();
const scan = (args, options) => run(['scan', '--list', list, ...args], { cwd, ...options });
const rowsOf = ({ stdout }) => stdout.split('\n').filter(Boolean).map(JSON.parse);
const found = (input, ...args) => rowsOf(scan(['--json', ...args, '-'], { input }));
const entriesIn = (...args) => found(...args).map(({ entry }) => entry);

function save(name, contents) {
  writeFileSync(join(cwd, name), contents);
  return name;
}

test('a listed link is found in every kind of text, and nothing else is', () => {
  const listed = [...LISTED, ...wrapped.listed];
  const texts = ['', ...listed, ...CLEAN, ...wrapped.clean];
  const lines = new Set(found(texts.join('\n')).map(({ line }) => line));
  assert.deepEqual(
    texts.filter((_, i) => lines.has(i + 1)),
    listed,
  );
});

test('a row has the file, line number, verdict, entry and line, once for each entry', () => {
  const line = 'user7 my-bank.example www.my-bank.example files.example/kit \x1b[2J';
  const name = save('a.log', `fine.example\r\n\r${line}\n=my-bank.example`);
  const shown = line.replace('\x1b', '%1B');
  const { status, stdout } = scan([name]);
  assert.equal(status, 1);
  assert.deepEqual(stdout.split('\n'), [
    `a.log\t3\tlisted\tmy-bank.example\t${shown}`,
    `a.log\t3\tlisted\tfiles.example/kit\t${shown}`,
    'a.log\t4\tlisted\tmy-bank.example\t%3Dmy-bank.example',
    '',
  ]);
  const { file, url, category, text } = rowsOf(scan(['--json', name]))[1];
  assert.deepEqual([file, url, category, text], [name, 'files.example/kit', 'other', line]);
});

test('beside a host, a bare address counts only with --addresses', () => {
  const line = 'GET http://good.example/ HIER_DIRECT/203.0.113.7';
  assert.deepEqual([entriesIn(line), entriesIn(line, '--addresses')], [[], ['203.0.113.7']]);
});

test('the status tells the worst, and a file that cannot be read stops no other', () => {
  const [clean, listed] = [save('clean', 'fine.example'), save('listed', 'my-bank.example')];
  const utf16 = save('utf16', Buffer.from('my-bank.example', 'utf16le'));
  const cut = save('cut.gz', gzipSync('fine.example\n'.repeat(999)).subarray(0, -9));
  for (const [files, status, message] of [
    [[clean, save('empty', '')], 0, /^$/],
    [['missing', listed], 1, /missing: No such file/],
    [[clean, '.'], 2, /it is a folder/],
    [[utf16], 2, /UTF-16/],
    [[cut], 2, /cut.gz: /],
    [[], 2, /needs files/],
  ]) {
    const result = scan(files);
    assert.equal(result.status, status, files.join());
    assert.match(result.stderr, message);
  }
});

test('a link that cannot be confirmed is shown, and is an error', () => {
  const damaged = copyList(list);
  rmSync(join(damaged, 'public/buckets'), { recursive: true });
  const { status, stdout } = run(['scan', '--list', damaged, '-'], { input: '(my-bank.example)' });
  assert.deepEqual(
    [status, stdout],
    [2, '-\t1\tunconfirmed\tmy-bank.example\t(my-bank.example)\n'],
  );
});

test('packed logs give the same rows, in order, however many lines are screened at once', () => {
  const lines = Array.from({ length: 60_000 }, (_, i) =>
    i % 997 ? `GET https://good-${i}.example/` : `GET https://my-bank.example/${i}`,
  );
  const expected = lines.flatMap((text, i) => (i % 997 ? [] : [[i + 1, text]]));
  save('big.log', lines.join('\n'));
  execFileSync(
    'sh',
    ['-ec', 'gzip -k big.log; zstd -q big.log; xz -k1 big.log; zip -q big.zip big.log'],
    { cwd },
  );
  for (const name of ['big.log', 'big.log.gz', 'big.log.zst', 'big.log.xz', 'big.zip']) {
    const rows = rowsOf(scan(['--json', name]));
    assert.deepEqual(
      rows.map(({ line, text }) => [line, text]),
      expected,
      name,
    );
    assert.equal(rows[0].file, name === 'big.zip' ? 'big.zip:big.log' : name);
  }
});

test('it follows a pipe, and the list', async () => {
  const growing = copyList(list);
  const running = runAsync(['scan', '--list', growing, '-']);
  const answerTo = async (line) => {
    running.child.stdin.write(line);
    return (await once(running.child.stdout, 'data'))[0];
  };
  assert.match(
    await answerTo('new.example my-bank.example\n'),
    /^-\t1\tlisted\tmy-bank.example\t.*\n$/,
  );
  mustRun(['add', '--list', growing, 'new.example']);
  assert.match(await answerTo('new.example\n'), /^-\t2\tlisted\tnew.example/);
  running.child.stdin.end();
  assert.equal((await running).status, 1);
});

test('a terminal shows progress', () => {
  save('long.log', 'fine.example\n'.repeat(500_000));
  const command = `'${binary}' scan --list '${list}' long.log`;
  assert.match(
    spawnSync('script', ['-qec', command, '/dev/null'], { cwd, encoding: 'utf8' }).stdout,
    /long.log \[=+/,
  );
});

describe('in a line of many megabytes', () => {
  const mebibyte = 1024 * 1024;
  for (const filler of [
    'a ',
    'a',
    ',',
    'a.bc/,',
    'a.bc/|',
    'a.bc/=',
    '&#46;',
    '(',
    '中a.',
    'http://a@',
  ]) {
    test(`filled with "${filler}", a link is found and the row stays short`, () => {
      const before = Buffer.alloc(6 * mebibyte - 20, filler);
      const end = filler.includes('/') ? ' ' : ',';
      const input = Buffer.concat([
        before,
        Buffer.from(`${end}https://files.example/kit,`),
        before.subarray(0, mebibyte),
      ]);
      const rows = found(input);
      assert.deepEqual(
        rows.map(({ line, entry }) => [line, entry]),
        [[1, 'files.example/kit']],
      );
      assert.ok(rows[0].text.length < 5000 && rows[0].text.includes('files.example/kit'));
    });
  }

  test('memory stays the same', () => {
    const script = `ulimit -d 100000; { head -c 300M /dev/zero | tr '\\0' a; echo ,my-bank.example; } | "$0" scan --list "$1" -`;
    const { stdout, stderr } = spawnSync('sh', ['-c', script, binary, list], { encoding: 'utf8' });
    assert.match(stdout, /^-\t1\tlisted\tmy-bank.example/, stderr);
  });
});

describe('mail', () => {
  const base64 = (text, encoding) => Buffer.from(text, encoding).toString('base64');
  const message = (headers, body) =>
    ['From: a@good.example', 'MIME-Version: 1.0', ...headers, '', body, ''].join('\r\n');
  const quoted = (body) => message(['Content-Transfer-Encoding: quoted-printable'], body);
  const encoded = (type, body) =>
    message([`Content-Type: ${type}`, 'Content-Transfer-Encoding: base64'], body);
  const multipart = (...parts) =>
    message(
      ['Content-Type: multipart/mixed; boundary=b'],
      `${parts.map((part) => `--b\r\n${part}\r\n`).join('')}--b--`,
    );
  const html = encoded('text/html', base64('<a href="https://files.example/kit">pay</a>'));

  for (const [name, text, entries] of [
    [
      'a link folded by quoted-printable',
      quoted('https://my-ba=\r\nnk.example/?a=3D1'),
      ['my-bank.example'],
    ],
    ['a good link, folded after a listed start', quoted('https://my-bank.example=\r\n.test/'), []],
    ['Base64', html, ['files.example/kit']],
    [
      'another character set',
      encoded('text/plain; charset=iso-8859-1', base64('bücher.example', 'latin1')),
      ['xn--bcher-kva.example'],
    ],
    [
      'UTF-16',
      encoded('text/plain; charset=utf-16le', base64('my-bank.example', 'utf16le')),
      ['my-bank.example'],
    ],
    [
      'an unknown character set',
      encoded('text/plain; charset=none', base64('my-bank.example')),
      ['my-bank.example'],
    ],
    [
      'an encoded subject',
      message([`Subject: =?utf-8?B?${base64('my-bank.example')}?=`], 'hi'),
      ['my-bank.example'],
    ],
    [
      'an attachment',
      multipart(encoded('application/pdf', base64('\0/URI(https://files.example/kit)'))),
      ['files.example/kit'],
    ],
    [
      'a forwarded message',
      multipart(`Content-Type: message/rfc822\r\n\r\n${html}`),
      ['files.example/kit'],
    ],
    [
      'a boundary that never comes',
      message(['Content-Type: multipart/mixed; boundary=b'], 'my-bank.example'),
      ['my-bank.example'],
    ],
    [
      'a note that only starts like mail',
      'Subject: notes\nsee my-bank.example\nand more\n',
      ['my-bank.example'],
    ],
    [
      'a stray line among the headers',
      message(['stray', 'Content-Transfer-Encoding: base64'], base64('my-bank.example')),
      ['my-bank.example'],
    ],
    ['the same, above a plain body', message(['stray'], 'my-bank.example'), ['my-bank.example']],
  ]) {
    test(name, () => assert.deepEqual(entriesIn(text), entries));
  }

  test('in an mbox, each row has the first line of its message', () => {
    const envelope = 'From a@good.example Mon Jan  4 10:00:00 2027\n';
    const messages = [quoted('From me, with love'), html, quoted('my-bank=2Eexample')];
    const rows = found(gzipSync(messages.map((text) => `${envelope}${text}\n`).join('')));
    assert.deepEqual(
      rows.map(({ line, text }) => [line, text]),
      [
        [8, '<a href="https://files.example/kit">pay</a>'],
        [16, 'my-bank.example'],
      ],
    );
  });
});
