// The link finder, through `findUrls`.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { domainToUnicode } from 'node:url';
import { LinkifyIt } from 'linkify-it';
import { find } from 'linkifyjs';
import { findUrls } from 'urlsieve';
import { root } from '../support/command.js';
import { seededRandom } from '../support/random.js';

const urlsIn = (text) => findUrls(text).map(({ url }) => url);

test('each link comes cleaned, with the place where it was written', () => {
  const text = '🎁 请 hxxps://a[.]example/x, <a href="//b&#46;example/?p=1&amp;q=2">é 192.0.2.1';
  assert.deepEqual(
    findUrls(text).map(({ url, start, end }) => [url, text.slice(start, end)]),
    [
      ['https://a.example/x', 'hxxps://a[.]example/x'],
      ['b.example/?p=1&q=2', 'b&#46;example/?p=1&amp;q=2'],
      ['192.0.2.1', '192.0.2.1'],
    ],
  );
});

test('a link ends where a reader would end it', () => {
  for (const [text, ...urls] of [
    ['(see https://a.example/b_(c)).', 'https://a.example/b_(c)'],
    ['[a.example/b.jpg)]', 'a.example/b.jpg'],
    ['is it http://localhost:8000?', 'http://localhost:8000'],
    ['https://a.example/0,,9,00.html!', 'https://a.example/0,,9,00.html'],
    ["'https://a.example/b','c'", 'https://a.example/b'],
    [
      'https://a.example/b_ or _https://a.example/b_',
      'https://a.example/b_',
      'https://a.example/b',
    ],
    ['｜a.example/b｜c', 'a.example/b'],
    ['https://a.example/b,https://c.example', 'https://a.example/b', 'https://c.example'],
    ['https://a.example/?u=https://c.example', 'https://a.example/?u=https://c.example'],
    ['a.example: no port', 'a.example'],
    ['пример.рф и www.🍕.ws', 'пример.рф', 'www.🍕.ws'],
  ]) {
    assert.deepEqual(urlsIn(text), urls, text);
  }
});

test('what only looks like a link is none', () => {
  const text = `node.js, e.g. v1.2.3 at 10.30; /src/main.py a.b@mail.example 1.2.3.4.5 1.2.3.400
    http:// http://. https://? 12:30:45 std::vector report.v2.txt`;
  assert.deepEqual(urlsIn(text), []);
  assert.throws(() => findUrls(Buffer.from('a.example')), TypeError);
});

test('every link on whose end linkify-it and linkifyjs agree is found with that end', () => {
  const { pick, word, below } = seededRandom(16);
  const linkify = new LinkifyIt({ fuzzyLink: true });
  const host = () => `${pick(['', 'www.', 'a-1.'])}${word(6)}.${pick(['com', 'co.uk', 'io'])}`;
  const step = () => pick(['/a', '/B_c', '/d.html', '/e,f', '/(g)', '/%20', '/~h', '/i-', '/é']);
  const path = () =>
    Array.from({ length: below(4) }, step).join('') + pick(['', '', '/?a=1&b=2', '/#c']);
  const around = ['%', '(%)', '[%]', '"%"', '<%>', '%.', '%, and', '%!', '%?', '(so %).', '%...'];
  let agreed = 0;
  for (let i = 0; i < 3000; i++) {
    const url = pick(['', 'http://', 'https://']) + host() + pick(['', '', ':8080']) + path();
    const text = `${word(4)} ${pick(around).replace('%', () => url)} ${word(3)}`;
    const peers = linkify.match(text)?.[0].raw;
    if (peers && peers === find(text)[0]?.value) {
      agreed++;
      assert.equal(urlsIn(text)[0], peers, text);
    }
  }
  assert.ok(agreed > 2000, `${agreed}`);
});

test('a link is found wherever it lies in a long text', () => {
  const link = 'https://a.example/b';
  const piece = 2 * 1024 * 1024;
  for (const filler of ['word\n', 'word ', ',,,,,']) {
    for (const start of [piece - 12, piece + 3]) {
      const text = `${filler.repeat(piece).slice(0, start - 1)}(${link})${filler.repeat(9)}`;
      const found = findUrls(text).find(({ url }) => url === link);
      assert.deepEqual(found, { url: link, start, end: start + link.length });
    }
  }
});

test('the top-level domains are those of the built-in suffix list, and the reserved ones', () => {
  const lines = (name) => readFileSync(join(root, 'filters', name), 'utf8').match(/^[^#\n].*/gm);
  const ascii = lines('public-suffixes.txt').map((rule) => rule.split('.').at(-1));
  const names = new Set([
    'example',
    'invalid',
    'localhost',
    'test',
    ...ascii,
    ...ascii.map(domainToUnicode),
  ]);
  const inByteOrder = [...names].sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
  assert.deepEqual(lines('top-level-domains.txt'), inByteOrder);
  assert.deepEqual(
    inByteOrder.filter((name) => !urlsIn(`www.${name}`).length),
    [],
  );
});
