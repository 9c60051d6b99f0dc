// `npx urlsieve`, given a link, prints what the native command prints for that list's folder.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { CLEAN, ENTRIES, LISTED, wrapped } from '../links/cases.js';
import { buildList, root, run, scratch } from '../support/command.js';
import { startServer } from '../support/serve.js';

const script = join(root, 'wasm/bin/urlsieve.js');
const cwd = scratch();
const env = { ...process.env, XDG_CACHE_HOME: scratch() };

async function served(entries, args, options) {
  const folder = buildList(entries, { args, ...options });
  return { folder, ...(await startServer(folder)) };
}
const main = await served(ENTRIES, ['--name', 'main', '--category', 'phishing']);
const other = await served(['other.example', 'my-bank.example'], ['--name', '=other\u202e']);

const npx = (args, options) =>
  spawnSync(process.execPath, [script, ...args], {
    cwd,
    env,
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
    ...options,
  });

// JSON's escapes are the same in either case.
const rowsOf = ({ stdout }) => stdout.replace(/\\u00../g, (code) => code.toLowerCase()).split('\n');

/** Runs both commands, for people and as JSON. Gives the status and the rows for people. */
function both([command, ...args], { lists = [main], input } = {}) {
  const outputs = [[], ['--json']].map((format) => {
    const argsBy = (field) => [
      command,
      ...lists.flatMap((list) => ['--list', list[field]]),
      ...format,
      ...args,
    ];
    const [native, ours] = [run(argsBy('folder'), { cwd, input }), npx(argsBy('link'), { input })];
    assert.deepEqual(rowsOf(ours), rowsOf(native), ours.stderr);
    assert.equal(ours.status, native.status, ours.stderr);
    assert.equal(
      ours.stderr.split('\n').length,
      native.stderr.split('\n').length,
      ours.stderr + native.stderr,
    );
    return ours;
  });
  return [outputs[0].status, outputs[0].stdout.split('\n').length - 1];
}

function file(name, contents) {
  writeFileSync(join(cwd, name), contents);
  return name;
}

test('check: arguments, and each exit status', () => {
  assert.deepEqual(both(['check', 'good.example']), [0, 1]);
  assert.deepEqual(both(['check', 'good.example', 'about:blank', '']), [2, 3]);
  assert.deepEqual(both(['check', 'about:blank', 'https://my-bank.example/', 'a\nb']), [1, 3]);
  assert.deepEqual(both(['check', file('squid.log', '')]), [2, 0]);
  assert.deepEqual(both(['check']), [2, 0]);
});

test('check: lines as people save them', () => {
  const lines = [
    ...wrapped.listed,
    ...wrapped.clean,
    ...[...LISTED, ...CLEAN].filter((text) => !/[\r\n]/.test(text)),
    ...['', ' ', '\t', '"my-bank.example"', 'my-bank.example,phishing', '2001:db8::7'],
    ...[
      'hxxp://good[.]example',
      'note\tmy-bank[.]example\t1',
      '=cmd|x',
      '\x1b[2J\u202e\x7f\u0085\b\f',
    ],
    `https://my-bank.example/${'a'.repeat(7e6)}`,
  ];
  const input = `\ufeff${lines.map((line, i) => line + ['\r\n', '\n', '\r\n', '\r'][i % 4]).join('')}last.example`;
  assert.deepEqual(both(['check', '-'], { input }), [1, lines.length + 1]);
  assert.deepEqual(both(['check', '-'], { input: '\n\ngood.example\n' }), [0, 3]);
  assert.deepEqual(
    both(['check', '-'], { input: Buffer.from('\ufeffa.example', 'utf16le') }),
    [2, 0],
  );
});

test('check and scan: several lists', () => {
  const urls = ['other.example', 'my-bank.example', 'good.example'];
  assert.deepEqual(both(['check', ...urls], { lists: [main, other] }), [1, 3]);
  assert.deepEqual(both(['scan', '-'], { lists: [main, other], input: urls.join(' ') }), [1, 2]);
});

test('scan: text, logs and packed logs', () => {
  const text = [...LISTED, ...CLEAN].join('\r\n');
  const files = [
    file('=chat.txt', text),
    file('log.gz', Buffer.concat([gzipSync(`${text}\n`), gzipSync(text)])),
  ];
  const [status, rows] = both(['scan', ...files, '-'], { input: text });
  assert.deepEqual([status, rows >= 4 * LISTED.length], [1, true]);
  assert.deepEqual(both(['scan', file('clean.txt', CLEAN.join('\n')), file('empty', '')]), [0, 0]);
  const input = 'GET http://good.example/ DIRECT/203.0.113.7';
  assert.deepEqual(both(['scan', '-'], { input }), [0, 0]);
  assert.deepEqual(both(['scan', '--addresses', '-'], { input }), [1, 1]);
});

test('scan: a line of many megabytes', () => {
  const words = 'word '.repeat(1_400_000);
  const line = `my-bank.example ${words}files.example/kit my-bank.example ${'x'.repeat(7e6)} 203.0.113.7/x`;
  assert.deepEqual(both(['scan', file('long', `${line}\nmy-bank.example`)]), [1, 4]);
});

test('scan: progress shows on a terminal', () => {
  const name = file('large', 'good.example\n'.repeat(400_000));
  const command = `'${process.execPath}' '${script}' scan --list '${main.link}' ${name}`;
  const { stdout } = spawnSync('script', ['-qec', command, '/dev/null'], { cwd, env });
  assert.match(String(stdout), /large: 50%.*large: 100%/s);
});

test('scan: a file that cannot be read is an error, and the others are still read', () => {
  mkdirSync(join(cwd, 'folder'));
  const cut = gzipSync('good.example\n'.repeat(100)).subarray(0, -12);
  const bad = [
    'absent',
    'folder',
    file('cut.gz', cut),
    file('wide', Buffer.from('a.example', 'utf16le')),
  ];
  assert.deepEqual(both(['scan', ...bad]), [2, 0]);
  assert.deepEqual(both(['scan', ...bad, file('good', 'my-bank.example')]), [1, 1]);
});

test('scan: a packing that Node.js cannot read is refused, never clean', () => {
  file('log', 'my-bank.example\n'.repeat(50));
  const packings = {
    xz: 'xz -c log',
    bzip2: 'bzip2 -c log',
    zstd: 'zstd -c log',
    unzip: 'zip -q - log',
    tar: 'tar cz log',
  };
  for (const [unpacker, command] of Object.entries(packings)) {
    file('packed', spawnSync('sh', ['-c', command], { cwd }).stdout);
    const { status, stderr } = npx(['scan', '--list', main.link, 'packed']);
    assert.equal(status, 2);
    assert.match(stderr, new RegExp(`^urlsieve: packed: .*\`${unpacker} `));
  }
});

test('scan: messages and mailboxes', () => {
  const part = (headers, body) => `--b\n${headers.join('\n')}\n\n${body}\n`;
  const multipart = (type, ...parts) =>
    `From: a@good.example\nContent-Type: multipart/${type}; boundary=b\n\n${parts.join('')}--b--\n`;
  const base64 = 'Content-Transfer-Encoding: base64';
  const simple = `Subject: =?utf-8?B?${btoa('see files.example/kit')}?=\n\nhello\n`;
  const messages = [
    simple,
    multipart(
      'alternative',
      part(
        [
          'Content-Type: text/plain; charset=iso-8859-1',
          'Content-Transfer-Encoding: quoted-printable',
        ],
        'Gr=FC=DFe https://b=FCcher.exa=\nmple/',
      ),
      part(['Content-Type: text/html', base64], btoa('<a href="https://my-bank.example/">x</a>')),
    ),
    multipart(
      'mixed',
      part(
        ['Content-Type: application/octet-stream', base64],
        btoa('\0\0 https://my-bank.example/ \0'),
      ),
      part(['Content-Type: message/rfc822'], simple),
    ),
    'Content-Type: multipart/mixed; boundary=wrong\n\nhttps://my-bank.example/\n',
    'Content-Type: text/plain; charset=iso-8859-1\n\nhttps://b\xfccher.example/\n',
  ];
  const saved = messages.map((text, i) =>
    file(`${i}.eml`, Buffer.from(text.replaceAll('\n', '\r\n'), 'latin1')),
  );
  assert.deepEqual(both(['scan', ...saved]), [1, 7]);
  const mbox = messages.map((text) => `From a@good.example Mon Jan  4 10:00:00 2027\n${text}\n`);
  assert.deepEqual(both(['scan', '-'], { input: Buffer.from(mbox.join(''), 'latin1') }), [1, 7]);
  assert.deepEqual(
    both(['scan', '-'], { input: 'date:today\nnot mail, files.example/kit' }),
    [1, 1],
  );
});

test('info, and the warning for a stale list', async () => {
  assert.deepEqual(both(['info']), [0, 12]);
  assert.deepEqual(both(['info'], { lists: [other] }), [0, 12]);
  const stale = await served(['bad.example'], [], { clock: '-3d' });
  assert.deepEqual(both(['info'], { lists: [stale] }), [0, 12]);
  assert.deepEqual(both(['check', 'bad.example'], { lists: [stale] }), [1, 1]);
});

for (const command of ['check', 'scan']) {
  test(`${command} answers each line of a pipe as it comes`, async (t) => {
    const child = spawn(process.execPath, [script, command, '--list', main.link, '-'], { env });
    t.after(() => child.kill());
    const answers = createInterface({ input: child.stdout });
    for (const url of ['my-bank.example', 'files.example/kit']) {
      child.stdin.write(`${url}\n`);
      assert.ok((await once(answers, 'line'))[0].includes(`listed\t${url}`));
    }
    child.stdin.end();
    assert.deepEqual(await once(child, 'close'), [1, null]);
  });
}

test("it keeps lists in the user's cache folder, and answers from there with the host down", async () => {
  const [HOME, list] = [scratch(), await served(['bad.example'])];
  const atHome = (...args) => npx([...args, '--list', list.link], { env: { HOME } });
  assert.equal(atHome('check', 'good.example').status, 0);
  const [unasked, complete] = [scratch(), scratch()].map((XDG_CACHE_HOME) => ({
    env: { XDG_CACHE_HOME },
  }));
  npx(['check', '--list', list.link, 'good.example'], unasked);
  npx(['check', '--list', list.link, '--complete', 'good.example'], complete);
  await list.stop();
  assert.deepEqual(readdirSync(join(HOME, '.cache')), ['urlsieve']);
  assert.match(atHome('info').stdout, /^entries +1$/m);
  const check = (options) => npx(['check', '--list', list.link, 'bad.example'], options);
  assert.equal(check(complete).status, 1);
  const { status, stdout } = check(unasked);
  assert.equal(status, 2);
  assert.match(stdout, /^unconfirmed\tbad.example\tcannot get http:/);
});

test('a mistake in the arguments is named, with status 2', () => {
  for (const [args, message] of [
    [[], /^Usage/],
    [['build', 'feed.txt'], /native command/],
    [['check', 'a.example'], /needs --list/],
    [['check', '--list', main.url, 'a.example'], /no key/],
    [['info', '--list', main.link, '--addresses'], /--addresses/],
  ]) {
    const { status, stdout, stderr } = npx(args);
    assert.deepEqual([status, stdout], [2, '']);
    assert.match(stderr, message);
  }
  assert.equal(npx(['--version']).stdout, run(['--version']).stdout);
  assert.match(npx(['scan', '--help']).stdout, /--addresses/);
});
