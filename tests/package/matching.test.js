// What an entry covers, through the command, the package and a bare filter.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { EntrySet, open, UrlFilter } from 'urlsieve';
import { isReadAsWritten } from '../matching/support.js';
import { buildList, checkUrls, run } from '../support/command.js';
import { seededRandom } from '../support/random.js';

const cases = JSON.parse(readFileSync(new URL('../fixtures/matching.json', import.meta.url)));
const MiB = 1024 * 1024;

const moreCases = [
  {
    why: 'an escaped question mark is read both ways, and widens nothing',
    feed: ['h.example/kit.php', 'h.example/a%3Fb', 'h.example/p?id=1'],
    listed: [
      'h.example/kit.php%3Fx',
      'h.example/a%3Fb/c',
      'h.example/a%3fb?q',
      'h.example/p%3Fid=1',
    ],
    clean: ['h.example/a', 'h.example/a?c', 'h.example/kit.php%3F/../x'],
  },
  {
    why: 'a query entry ignores a slash before the query and a separator after it',
    feed: ['h.example/p/?id=1&', 'r.example/?id=1', 'r.example?k=2'],
    listed: ['h.example/p?id=1', 'h.example/p/?id=1&x', 'r.example?id=1&y=2', 'r.example/?k=2#top'],
    clean: [
      'h.example/p/',
      'h.example/p/x?id=1',
      'r.example/',
      'r.example/x?id=1',
      'r.example/?y&id=1',
    ],
  },
  {
    why: 'a case-sensitive entry stays so beside one in any case',
    feed: ['||s.example/abc^', 'https://s.example/def'],
    listed: ['https://s.example/ABC/x', 'https://s.example/def'],
    clean: ['https://s.example/DEF'],
  },
  {
    why: 'entries that differ only past the length of a store key stay apart',
    feed: ['1', '2/deep'].map((end) => `h.example/${'a'.repeat(600)}${end}`),
    listed: ['1', '1/x', '2/deep'].map((end) => `h.example/${'a'.repeat(600)}${end}`),
    clean: ['', '2', '3'].map((end) => `h.example/${'a'.repeat(600)}${end}`),
  },
  {
    why: 'a neighbour in the sort order is not covered',
    feed: ['bad.example', 'not-bad.example/x', 'a.bad.example', 'notbad.example/y'],
    listed: ['not-bad.example/x', 'notbad.example/y', 'a.bad.example'],
    clean: ['not-bad.example', 'notbad.example'],
  },
  {
    why: 'invisible characters and labels that have no ASCII form hide nothing',
    feed: ['bad.example', 'bücher.example'],
    listed: [
      'http://b\u00adad\u200b.example/',
      'http://\ufffd.bad.example/',
      'http://bu\u0308cher\uff0eexample/',
      'view-source:https://bad.example/',
      'filesystem:https://bad.example/temporary/x',
    ],
    clean: ['http://bad.example.\ufffd.example/'],
  },
];

for (const { why, feed, listed, clean } of [...cases, ...moreCases]) {
  test(why, async () => {
    const folder = buildList(feed);
    const urls = [...listed, ...clean];
    const results = await (await open(folder)).checkMany(urls);
    assert.deepEqual(
      results.map(({ url, verdict }) => [url, verdict]),
      urls.map((url, i) => [url, i < listed.length ? 'listed' : 'clean']),
    );
    assert.deepEqual(checkUrls(folder, urls), results);
  });
}

test('a bare filter matches as a list does, and tells what it left out', () => {
  for (const { feed, listed, clean } of [...cases, ...moreCases]) {
    // Adblock rules and comments belong to feed formats.
    if (feed.some((line) => /^\|\|| #/.test(line))) continue;
    const filter = UrlFilter.fromBytes(UrlFilter.from(feed, { falseHitRate: 1e-6 }).toBytes());
    assert.deepEqual(
      listed.filter((url) => !filter.mayMatch(url)),
      [],
    );
    assert.deepEqual(
      clean.filter((url) => filter.mayMatch(url)),
      [],
    );
  }
  assert.deepEqual(UrlFilter.from(['bit.ly', 'co.uk', '10.0.0.1/x', 'a b', 'ok.example']).leftOut, [
    { text: 'bit.ly', reason: 'a protected host' },
    { text: 'co.uk', reason: 'a public suffix' },
    { text: '10.0.0.1/x', reason: 'a loopback or private address' },
    { text: 'a b', reason: 'not a web URL or host' },
  ]);
});

test('a bare filter refuses bad arguments and every damaged byte', () => {
  assert.throws(() => UrlFilter.from('bad.example'), /array/);
  for (const falseHitRate of [0, 1, Number.NaN, -1]) {
    assert.throws(() => UrlFilter.from([], { falseHitRate }), /false-hit rate must be/);
  }
  assert.equal(UrlFilter.from([]).mayMatch('https://a.example/'), false);
  const bytes = UrlFilter.from(['bad.example']).toBytes();
  for (let i = 0; i < bytes.length; i++) {
    assert.throws(() => UrlFilter.fromBytes(bytes.with(i, bytes[i] ^ 1)), /filter/);
  }
  assert.throws(() => UrlFilter.fromBytes(bytes.subarray(0, -1)), /damaged/);
});

test('an EntrySet matches exactly and protects nothing', () => {
  const sites = new EntrySet(['HTTPS://Bit.LY/', 'h.example/a/', 'bit.ly', '???']);
  assert.deepEqual(sites.entries, ['bit.ly', 'h.example/a']);
  assert.deepEqual(
    sites.rejected.map(({ text }) => text),
    ['???'],
  );
  assert.equal(sites.match('https://www.h.example/a/b?c'), 'h.example/a');
  assert.equal(sites.match('https://bit.ly/x'), 'bit.ly');
  assert.equal(sites.match('https://h.example/ab'), undefined);
});

test('padding hides nothing, up to the limit of 2 MiB', async () => {
  const folder = buildList(['bad.example', 'h.example/kit', 'h.example/p?id=1']);
  const padded = [
    `http://${'a.'.repeat(1000)}bad.example/`,
    `http://${'é.'.repeat(100_000)}bad.example/`,
    `http://${'Ŧ'.repeat(400_000)}.bad.example/`,
    `http://b${'\u00ad'.repeat(500_000)}ad.example/`,
    `http://${'u@'.repeat(500_000)}bad.example/`,
    `http://bad.example:${'0'.repeat(MiB)}80/`,
    `http://h.example/kit${'/x'.repeat(MiB / 2)}`,
    `http://h.example/${'x/../'.repeat(200_000)}kit`,
    `http://h.example/%${'25'.repeat(500_000)}6bit`,
    `http://h.example/p?id=1${'&x'.repeat(MiB / 2)}`,
    'http://h.example/kit/'.padEnd(2 * MiB, 'x'),
  ];
  const tooLong = 'http://bad.example/'.padEnd(2 * MiB + 1, 'x');
  const urls = [...padded, tooLong, `http://ok.example/${'é'.repeat(MiB)}`, 'bad.example'];
  const expected = [...padded.map(() => 'listed'), 'invalid', 'invalid', 'listed'];
  const list = await open(folder);
  assert.deepEqual(
    (await list.checkMany(urls)).map(({ verdict }) => verdict),
    expected,
  );
  assert.deepEqual(
    checkUrls(folder, urls).map(({ verdict }) => verdict),
    expected,
  );
  for (const url of [...padded, tooLong]) assert.equal(list.mayMatch(url), true);
  assert.equal((await list.check(urls.at(-2))).verdict, 'invalid');
});

test('what is not a web URL is invalid', async () => {
  const folder = buildList(['bad.example']);
  const texts = [
    '',
    ' ',
    'not a url',
    'javascript:alert(1)',
    'mailto:a@bad.example',
    'data:text/html,x',
    'file:///etc/hosts',
    'tel:123',
    'http://',
    '/path',
    'http://[::1',
    'http://a.example:port/',
    'http://256.256.256.256/',
    'blob:null/1',
  ];
  const list = await open(folder);
  assert.deepEqual(
    await list.checkMany(texts),
    texts.map((url) => ({ url, verdict: 'invalid' })),
  );
  assert.deepEqual(
    [...list.mayMatchMany(texts)],
    texts.map(() => 0),
  );
  const { stdout, status } = run(['check', '--list', folder, ...texts]);
  assert.equal(stdout.match(/^invalid\t/gm).length, texts.length);
  assert.equal(status, 2);
  assert.throws(() => list.mayMatch(undefined), /string or a URL/);
  assert.equal(list.mayMatch(new URL('https://bad.example/')), true);
});

test('the batch, single and command paths agree on seeded hostile URLs', async () => {
  const random = seededRandom(7);
  const folder = buildList(['bad.example', 'h.example/a', 'h.example/p?a', 'é.example/a/a']);
  const starts = ['', 'http://', 'https://', 'HTTP:\\\\', 'ws:', ' http://'];
  const hosts = [
    'bad.example',
    'h.example',
    'é.example',
    'ok.example',
    `${'x'.repeat(70)}.h.example`,
  ];
  const pieces = [...'/////\\.?#&@:% aAp\t\0é', '%2e', '%25', '..', '😀', 'x'.repeat(120)];
  const urls = Array.from({ length: 20_000 }, () => {
    const tail = Array.from({ length: random.below(7) }, () => random.pick(pieces)).join('');
    return random.pick(starts) + random.pick(hosts) + tail;
  });
  const list = await open(folder);
  const results = await list.checkMany(urls);
  assert.deepEqual(
    checkUrls(folder, urls.filter(isReadAsWritten)),
    results.filter(({ url }) => isReadAsWritten(url)),
  );
  assert.deepEqual(await Promise.all(urls.map((url) => list.check(url))), results);
  const withSurrogates = urls.map(
    (url, i) => [url, `${url}\ud83d`, `\ude00${url}`, `${url}\n`][i % 7] ?? url,
  );
  for (const batch of [urls, withSurrogates, urls.filter((url) => /^[ -~]*$/.test(url))]) {
    assert.deepEqual(
      [...list.mayMatchMany(batch)],
      batch.map((url) => Number(list.mayMatch(url))),
    );
  }
  for (const verdict of ['listed', 'clean', 'invalid']) {
    assert.ok(results.filter((result) => result.verdict === verdict).length > 500, verdict);
  }
});
