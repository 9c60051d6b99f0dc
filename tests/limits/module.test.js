// No input traps the WebAssembly module or spoils its next answer.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { canonicalize, EntrySet, open, UrlFilter } from 'urlsieve';
import { isReadAsWritten } from '../matching/support.js';
import { buildList, run } from '../support/command.js';
import { hostNames, publicFiles, readManifest, signManifest } from '../support/lists.js';
import { seededRandom } from '../support/random.js';
import { MiB, publish } from './support.js';

const entries = ['bad.example', 'h.example/kit', 'bücher.example/p?id=1', '203.0.113.7'];
const folder = buildList([...entries, ...hostNames('bad', 50)]);
const pieces = [
  ...entries,
  ...'http:// blob: / \\ . .. : @ ? # & &amp; [ ] :: % %25 %2e %00 %ff %c3 0x 999 xn-- Z'.split(
    ' ',
  ),
  ...'\0\t\n\r \x1b\x7f\u009b\u00ad\u0338\u200d\u202e\u3002\ufdfa\ufeff\uffffßŦא😀',
  '\ud800',
  '\udc00',
];

function* hostileUrls() {
  const random = seededRandom(8);
  for (let i = 0; i < 10_000; i++) {
    const parts = Array.from({ length: 1 + random.below(8) }, () => random.pick(pieces));
    const at = random.below(parts.length);
    parts[at] = parts[at].repeat(random.pick([1, 1, 1, 1, 63, 64, 333, 1001]));
    yield random.pick(['', 'http://', 'http://h.example/kit']) + parts.join('');
  }
  // Each of these makes the module's memory grow, or is past the limit.
  for (const piece of ['\0', '%', '\ud800', '😀', '[', '/.']) {
    for (const bytes of [MiB, 3 * MiB]) {
      yield `http://h.example/kit/${piece.repeat(bytes / Buffer.byteLength(piece))}`;
      yield `http://${piece.repeat(bytes / Buffer.byteLength(piece))}.bad.example`;
    }
  }
}

test('after any URL, the next answers are right', async () => {
  const [list, filter, set] = [await open(folder), UrlFilter.from(entries), new EntrySet(entries)];
  const next = 'HTTP://Ŧ.BÜCHER.example/x/../p?id=1&z';
  const counts = { clean: 0, listed: 0, invalid: 0 };
  const urls = [...hostileUrls()];
  const together = await list.checkMany(urls);
  for (const [i, url] of urls.entries()) {
    const { verdict } = await list.check(url);
    assert.equal(together[i].verdict, verdict);
    counts[verdict]++;
    assert.ok(canonicalize(url) !== null || verdict === 'invalid');
    assert.equal(set.match(url) !== undefined, verdict === 'listed');
    const hits = [filter.mayMatch(url), list.mayMatch(url), ...filter.mayMatchMany([url])];
    assert.ok(hits.every(Boolean) || verdict !== 'listed');

    assert.equal((await list.check(next)).entry, 'xn--bcher-kva.example/p?id=1');
    assert.equal(set.match(next), 'xn--bcher-kva.example/p?id=1');
    assert.equal(filter.mayMatch(next), true);
    assert.equal(canonicalize(next), 'http://xn--vga.xn--bcher-kva.example/p?id=1&z');
    assert.equal((await list.check('http://h.example/kitchen')).verdict, 'clean');
  }
  assert.ok(
    Object.values(counts).every((count) => count > 300),
    JSON.stringify(counts),
  );
});

test('the module and the command give the same verdicts', async () => {
  // UTF-8 has no half surrogates.
  const urls = [...hostileUrls()].map((url) => url.toWellFormed()).filter(isReadAsWritten);
  const { stdout } = run(['check', '--list', folder, '-'], { input: `a\n${urls.join('\n')}` });
  const native = stdout.match(/^\w+/gm).slice(1);
  const results = await (await open(folder)).checkMany(urls);
  assert.deepEqual(
    results.filter(({ verdict }, i) => verdict !== native[i]),
    [],
  );
});

test('any text may be offered as an entry', () => {
  const filter = UrlFilter.from([...hostileUrls(), 'last.example']);
  assert.ok(filter.leftOut.length > 1000);
  assert.equal(filter.mayMatch('last.example'), true);
});

test('a filter that is cut or changed anywhere is refused', () => {
  const bytes = UrlFilter.from(entries).toBytes();
  for (let at = 0; at < bytes.length; at++) {
    for (const spoilt of [bytes.subarray(0, at), bytes.with(at, ~bytes[at])]) {
      assert.throws(() => UrlFilter.fromBytes(spoilt), { name: 'ListError', code: 'format' });
    }
  }
});

test('a malformed index that is signed for traps nothing', async () => {
  const other = buildList(entries);
  const manifest = readManifest(other);
  const files = publicFiles(other).map((name) => readFileSync(join(other, 'public', name)));
  const index = files.find((bytes) => bytes.toString('latin1', 0, 3) === 'usi');
  const changed = [...index].flatMap((byte, at) => [index.subarray(0, at), index.with(at, ~byte)]);
  for (const bytes of [...files, ...changed]) {
    signManifest(other, { ...manifest, index: publish(other, 'indexes', 'index', bytes) });
    const list = await open(other, { autoUpdate: false });
    const { verdict, cause = '' } = await list.check('bad.example');
    assert.match(verdict, /listed|unconfirmed/);
    assert.doesNotMatch(cause, /out of bounds|unreachable/);
    assert.equal(list.mayMatch('h.example/kit'), true);
  }
});
