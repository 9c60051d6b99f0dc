import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { canonicalize, EntrySet } from 'urlsieve';
import { buildList, checkUrls } from '../support/command.js';
import { seededRandom } from '../support/random.js';
import { needsShared, sharedPath } from '../support/shared-data.js';

const vectors = (name) => JSON.parse(readFileSync(sharedPath('data/vectors', name)));
const hostOf = (canonical) => canonical?.split('/')[2];

/** The host that Node finds, with the two rewrites that the canonical form adds. */
function browserHost(text) {
  // Node.js 20 makes "ss" of the capital sharp s, which browsers no longer do.
  const url = URL.parse(text.replaceAll('\u1e9e', 'ß'));
  if (!url || !/^(https?|wss?|ftp):$/.test(url.protocol)) return undefined;
  const embedded = /^\[(?:::ffff|64:ff9b:):(\w+):(\w+)\]$/.exec(url.hostname);
  const host = url.hostname.split('.').filter(Boolean).join('.');
  if (!embedded) return URL.parse(`http://${host}`)?.hostname ?? (host || undefined);
  return new URL(`http://0x${embedded[1]}${embedded[2].padStart(4, '0')}`).hostname;
}

function assertSameHosts(texts, atLeast) {
  const accepted = texts.filter(browserHost);
  assert.ok(accepted.length >= atLeast, `only ${accepted.length} were web URLs`);
  for (const text of accepted) {
    assert.equal(hostOf(canonicalize(text)), browserHost(text), JSON.stringify(text));
  }
}

test('a worked example', () => {
  assert.equal(
    canonicalize(' HTTP://user@B%41D.example.:80\\a/./%2578?q=%20#top'),
    'http://bad.example/a/x?q=%20',
  );
  assert.equal(canonicalize('javascript:alert(1)'), null);
});

test("Google's canonical forms", needsShared, () => {
  const { v4_canonicalize, v5_canonicalize_host } = vectors('safebrowsing.json');
  for (const { input_hex, expected } of v4_canonicalize) {
    assert.equal(canonicalize(Buffer.from(input_hex, 'hex')), expected);
  }
  for (const { input, expected } of v5_canonicalize_host) {
    assert.equal(canonicalize(`http://${input}/`), `http://${expected}/`);
  }
});

test("each of Safe Browsing's expressions covers its URL", needsShared, () => {
  const { v4_expressions, v5_expressions } = vectors('safebrowsing.json');
  for (const { input, expected } of [...v4_expressions, ...v5_expressions]) {
    for (const expression of expected)
      assert.ok(new EntrySet([expression]).match(input), expression);
  }
});

test("the Web Platform Tests' hosts", needsShared, () => {
  assertSameHosts(
    vectors('urltestdata.json').flatMap((item) => item.input ?? []),
    150,
  );
  assertSameHosts(
    vectors('toascii.json').flatMap(({ input }) => (input ? `https://${input}/x` : [])),
    40,
  );
});

test("seeded random URLs have the host that Node's URL finds, and a stable canonical form", () => {
  const random = seededRandom(1);
  const starts = [
    'http://',
    'https://',
    'HTTP:',
    'ws:/',
    'http:\\\\',
    ' ftp://',
    'h\ttp://',
    'http://[',
  ];
  const pieces = [
    ...'aB0179f....::@/\\?#[]-_ \t%éß。１\u00ad',
    '0x',
    '::',
    '%2e',
    '%41',
    '%25',
    '%C3%A9',
    '255',
    'ffff',
    '1.2.3.4',
    'example',
    'я',
    '中',
    '::]',
    '%3F',
    '%5C',
  ];
  const texts = Array.from(
    { length: 150_000 },
    () =>
      random.pick(starts) +
      Array.from({ length: 1 + random.below(9) }, () => random.pick(pieces)).join(''),
  );
  assertSameHosts(texts, 30_000);
  for (const canonical of texts.filter(browserHost).map(canonicalize)) {
    if (!/\.\d+\/|\.0x\w*\/|\/\/\d+\/|\/\/0x\w*\/|\/\.\.?\?/.test(canonical))
      assert.equal(canonicalize(canonical), canonical);
  }
});

test('seeded random IPv6 addresses are accepted exactly when Node accepts them', () => {
  const random = seededRandom(2);
  const pieces = ['0', '0', '1', 'fFf', '0db8', '', '12345', '1.2.3.4', '1.02.3.4', 'g'];
  for (let i = 0; i < 50_000; i++) {
    const address = Array.from(
      { length: 2 + random.below(8) },
      () => pieces[random.below(i % 2 ? 6 : 10)],
    );
    const text = `http://[${address.join(':')}]/`;
    assert.equal(hostOf(canonicalize(text)), browserHost(text), text);
  }
});

test('every character that Node accepts in a host gives the same host here', () => {
  const random = seededRandom(3);
  const texts = [];
  for (let code = 0x80; code <= 0xffff; code++) {
    const character = String.fromCodePoint(code);
    texts.push(
      `http://${character}.example/`,
      `http://${random.pick('aéłяαกเ中한カ')}${character}${random.pick('-9üệжาー가')}.example/`,
      `http://${random.pick('אب')}${character}${random.pick('ישא')}.example/`,
    );
  }
  assertSameHosts(texts, 80_000);
});

test('the command and the package agree on international hosts', () => {
  const hosts = [
    'faß.example',
    'ΣΌΛΟΣ.example',
    'ﬁ.example',
    '💩.example',
    'ישראל.example',
    'مثال.example',
    'łódź.example',
    'नमस्ते.example',
    '-é-.example',
    'ab--é.example',
    '㌖.example',
  ];
  const urls = hosts.map((host) => new URL(`http://${host}/`).href);
  assert.deepEqual(
    checkUrls(buildList(hosts), urls).map(({ entry }) => entry),
    hosts.map((host) => hostOf(canonicalize(host))),
  );
});

test('characters that browsers map and older platforms do not still reach the listed host', () => {
  const spellings = {
    'bz09s.example': '\u{1ccd7}\u{1ccef}\u{1ccf0}\u{1ccf9}\ua7f1.example',
    'straße.example': 'STRA\u1e9eE.example',
    'аррӏе.example': 'арр\u04c0е.example',
    'ⴀⴥ.example': '\u10a0\u10c5.example',
    '\u{243ab}.example': '\u{2f91f}.example',
  };
  const results = checkUrls(buildList(Object.keys(spellings)), Object.values(spellings));
  for (const [i, [listed, written]] of Object.entries(spellings).entries()) {
    const { hostname } = new URL(`http://${listed}`);
    assert.equal(results[i].entry, hostname);
    assert.equal(hostOf(canonicalize(written)), hostname);
  }
});
