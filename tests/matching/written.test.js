// URLs as people write and copy them: defanged, or with something stuck to them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { open } from 'urlsieve';
import { buildList } from '../support/command.js';
import { assertVerdicts, entryOf } from './support.js';

test('a last label that cannot be a top-level domain makes a clean input invalid', () =>
  assertVerdicts(['bad.example', 'odd.example_'], {
    listed: ['a,b.bad.example', 'https://a)b.bad.example/', 'http://odd.example_/'],
    invalid: [
      '"bad.example"',
      '"https://bad.example"',
      '“bad.example”',
      '「bad.example」',
      'bad.example,phishing',
      'bad.example;',
      'https://bad.example)',
      'https://bad.example_',
      'https://bad.example phishing',
      'https://bad.example…',
      'https://bad.example）',
      'https://bad.example\ufffd',
      'https://bad.example😀',
    ],
    clean: [
      'http://intranet/',
      'http://build_server-01:8080/',
      'http://büro/',
      'https://shop.newtld2030',
      'https://a,b.example/',
      'https://пример.испытание/',
      'https://ok.ⓔⓧⓐⓜⓟⓛⓔ/',
      'https://😀.example/',
    ],
  }));

test('a false hit does not make such an input clean', async () => {
  const hosts = Array.from({ length: 2000 }, (_, i) => `h${i}.example`);
  const list = await open(buildList(hosts, { args: ['--false-hit-rate', '0.5'] }));
  const falseHits = hosts.map((host) => `${host})`).filter((text) => list.mayMatch(text));
  assert.ok(falseHits.length > 10);
  for (const { verdict } of await list.checkMany(falseHits)) assert.equal(verdict, 'invalid');
});

test('wide and invisible spaces around a URL hide nothing', async () => {
  const list = await open(buildList(['bad.example', 'h.example/kit', 'h.example/p?id=1']));
  for (const space of '\u00a0\u2009\u200b\u200e\u202f\u3000\ufeff') {
    for (const url of ['https://bad.example', 'h.example/kit', 'https://h.example/p?id=1']) {
      for (const text of [space + url, url + space, `${space} ${url}${space}${space}`]) {
        assert.notEqual((await list.check(text)).verdict, 'clean', JSON.stringify(text));
      }
    }
  }
});

test('the usual spellings of defanging', () => {
  for (const text of [
    'hxxps://bad[.]example/a.exe',
    'hXXp[:]//bad(.)example/a.exe',
    'h[tt]p[://]bad{.}example[/]a.exe',
    'fxp://bad[DOT]example/a(dot)exe',
    'bad [.] example/a.exe',
    'bad\\.example/a\\.exe',
    'bad\\[.\\]example/a.exe',
    'http://bad.example/a[.]exe',
  ]) {
    assert.equal(entryOf(text), 'bad.example/a.exe', text);
  }
  assert.equal(entryOf('www.bad\\.example'), 'www.bad.example');
  assert.equal(entryOf('user[@]bad[.]example'), 'an e-mail address');
  assert.equal(entryOf('hxxp.example/(.)/a'), 'hxxp.example/(.)/a');
  assert.equal(entryOf('http://h.example\\a\\..\\b'), 'h.example/b');
});

test('a range of addresses is no entry, and a path on an address is one', () => {
  for (const text of ['203.0.113.0/24', '203.0.113[.]7/8', '0.0.0.0/0', '2001:db8::/32']) {
    assert.match(entryOf(text), /range of addresses/, text);
  }
  assert.equal(entryOf('203.0.113.7/32'), '203.0.113.7');
  assert.equal(entryOf('2001:db8::1/128'), '[2001:db8::1]');
  assert.equal(entryOf('http://203.0.113.7/24'), '203.0.113.7/24');
  assert.equal(entryOf('203.0.113.7/404'), '203.0.113.7/404');
});
