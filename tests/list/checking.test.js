// `urlsieve check`: no listed URL is called clean, however it is handed over.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ENTRIES, wrapped } from '../links/cases.js';
import {
  buildList,
  checkUrls,
  mustRun,
  run,
  runAsync,
  scratch,
  verdicts,
} from '../support/command.js';

const list = buildList(['bad.example', 'h.example/kit']);
const check = (args, options) => run(['check', '--list', list, ...args], options);
const firstColumn = ({ stdout }) => stdout.match(/^\w+/gm);

test('a listed URL with something stuck to it is listed or invalid', () => {
  const invalid = [
    '"bad.example"',
    'bad.example,phishing',
    'https://bad.example)',
    'bad.example\u00a0',
  ];
  assert.deepEqual(
    verdicts(list, invalid),
    invalid.map(() => 'invalid'),
  );
  const listed = [
    'bad.example\tphishing',
    'h.example/kit\tphishing',
    '7\thttps://h.example/kit\t2027',
    'https://bad.exa\tmple/',
    'h.example/kit\u00a0',
    'a,b.bad.example',
    '"h.example/kit"',
    '7\t<https://h.example/kit>',
    'hxxps://bad[.]example',
  ];
  assert.deepEqual(
    verdicts(list, listed),
    listed.map(() => 'listed'),
  );
  assert.deepEqual(firstColumn(check(['ok.example\nbad.example\n', 'ok.example\tnote'])), [
    'listed',
    'clean',
  ]);
});

test('every line is answered, whatever ends it, and an empty one is no error', () => {
  for (const end of ['\n', '\r\n', '\r']) {
    const input = ['ok.example', '', 'h.example/kit', 'ok.example'].join(end);
    assert.deepEqual(firstColumn(check(['-'], { input })), ['clean', 'invalid', 'listed', 'clean']);
  }
  assert.equal(check(['-'], { input: '\nok.example\n \n' }).status, 0);
  const long = `bad.example/${'a'.repeat(20_000_000)}\nbad.example`;
  assert.deepEqual(firstColumn(check(['-'], { input: long })), ['invalid', 'listed']);
});

test('an open check follows the list, and outlasts a manifest that is damaged', async () => {
  const growing = buildList(['a.example']);
  const running = runAsync(['check', '--list', growing, '-']);
  const verdict = async () => {
    running.child.stdin.write('new.example\n');
    return (await once(running.child.stdout, 'data'))[0].split('\t')[0];
  };
  assert.equal(await verdict(), 'clean');
  mustRun(['add', '--list', growing, 'new.example']);
  assert.equal(await verdict(), 'listed');
  writeFileSync(join(growing, 'public/manifest.json'), '{');
  assert.deepEqual([await verdict(), await verdict()], ['listed', 'listed']);
  running.child.stdin.end();
  assert.equal((await running).stderr.match(/last version stays/g).length, 1);
});

test('each --list is checked, and the one that has the URL is named', () => {
  const other = buildList(['other.example'], { args: ['--name', 'Second'] });
  const urls = ['bad.example', 'other.example', 'ok.example'];
  const results = check(['--list', other, '--json', ...urls])
    .stdout.trim()
    .split('\n')
    .map(JSON.parse);
  assert.deepEqual(
    results.map(({ verdict, list }) => [verdict, list]),
    [
      ['listed', 'list'],
      ['listed', 'Second'],
      ['clean', undefined],
    ],
  );
  assert.match(check(['--list', other, 'other.example']).stdout, /\tlist=Second\n$/);
  assert.match(
    run(['add', '--list', list, '--list', other, 'x.example']).stderr,
    /--list is given twice/,
  );
});

test("a file's name is not taken for a host, nor a link for a folder", () => {
  const cwd = scratch();
  writeFileSync(join(cwd, 'squid.log'), 'bad.example\n');
  for (const command of ['check', 'explain', 'add', 'remove', 'forget']) {
    const { status, stdout, stderr } = run([command, '--list', list, 'squid.log'], { cwd });
    assert.deepEqual([status, stdout], [2, ''], command);
    assert.match(stderr, /squid.log is a file/);
  }
  const { stderr } = run(['info', '--list', 'https://lists.example/?token=secret#key=k']);
  assert.match(stderr, /npx urlsieve/);
  assert.doesNotMatch(stderr, /secret/);
});

test('wrapped links and IPFS gateways are seen through', () => {
  const links = buildList(ENTRIES);
  for (const verdict of ['listed', 'clean']) {
    assert.deepEqual(
      verdicts(links, wrapped[verdict]),
      wrapped[verdict].map(() => verdict),
    );
  }
  const [url] = wrapped.listed;
  assert.equal(checkUrls(links, [url])[0].target, 'https://my-bank.example/login');
  assert.match(
    run(['explain', '--list', links, url]).stdout,
    /leads to https:\/\/my-bank.example\/login\n/,
  );
});
