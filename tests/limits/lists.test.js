// Lists that are signed but extreme, and a damaged store.
import assert from 'node:assert/strict';
import { readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { open } from 'urlsieve';
import { assertRefused } from '../feeds/support.js';
import { buildList, run, verdicts } from '../support/command.js';
import {
  hostNames,
  readManifest,
  signManifest,
  signManifestText,
  writeFeed,
} from '../support/lists.js';
import { serveStatic } from '../support/static-server.js';
import { MiB, publicPath, publish, runCapped } from './support.js';

/** Makes the list's one bucket `size` bytes long, with its real records last. */
function padBucket(list, size) {
  const manifest = readManifest(list);
  const index = readFileSync(publicPath(list, 'indexes', 'index', manifest.index.sha256));
  const bucket = readFileSync(publicPath(list, 'buckets', 'bucket', index.toString('hex', 8, 24)));
  // Records of 20 zeros. The first takes up the remainder as feed numbers.
  const padding = Buffer.alloc(size - bucket.length);
  padding[19] = padding.length % 20;
  const padded = Buffer.concat([bucket.subarray(0, 8), padding, bucket.subarray(8)]);
  index.write(publish(list, 'buckets', 'bucket', padded).sha256, 8, 16, 'hex');
  signManifest(list, { ...manifest, index: publish(list, 'indexes', 'index', index) });
}

for (const [size, verdict] of [
  [4 * MiB, 'listed'],
  [4 * MiB + 1, 'unconfirmed'],
]) {
  test(`a bucket of ${size} bytes gives ${verdict}`, async () => {
    const folder = buildList(['bad.example']);
    padBucket(folder, size);
    assert.deepEqual(verdicts(folder, ['bad.example']), [verdict]);
    for (const place of [folder, (await serveStatic(folder)).link]) {
      assert.equal((await (await open(place)).check('bad.example')).verdict, verdict);
    }
  });
}

test('a manifest may be nested 64 deep, and a deeper one does not crash the command', () => {
  const list = buildList(['bad.example']);
  const fields = JSON.stringify({ ...readManifest(list), signature: undefined }).slice(1);
  const checkAt = (depth) => {
    signManifestText(list, `{"x":${'['.repeat(depth - 1)}${']'.repeat(depth - 1)},${fields}`);
    return runCapped(['check', '--list', list, 'bad.example']);
  };
  assert.match(checkAt(64).stdout, /^listed/);
  assertRefused(checkAt(65), /nested over 64 deep/);
  assertRefused(checkAt(500_000), /nested over 64 deep/);
});

test('a store that is cut short is named, and the published list stays', () => {
  const hosts = hostNames('bad', 20_000);
  const list = buildList(hosts);
  truncateSync(join(list, 'state/entries.mdb'), 100_000);
  assertRefused(run(['build', writeFeed('feed.txt', hosts), '--list', list]), /state\/.*cut short/);
  assert.deepEqual(verdicts(list, [hosts[0]]), ['listed']);
});

test('the deepest entries against the longest URLs stay within the caps', async () => {
  const labels = (count) => `${'a.'.repeat(count)}example`;
  const marked = Array.from({ length: 120 }, (_, i) => `${labels(i + 1)}/other`);
  const deepest = `${labels(1)}${'/a'.repeat(8000)}`;
  const folder = buildList([...marked, deepest, `||${labels(1)}/any-case^`]);
  const urls = [
    `http://${labels(120)}${'/a'.repeat(MiB - 200)}`,
    `http://${labels(120)}/${'B'.repeat(MiB)}/%252e${'/a'.repeat(MiB / 4)}`,
    `http://${labels(120)}/?${'a&'.repeat(MiB - 200)}`,
  ];
  const expected = ['listed', 'clean', 'clean'];
  const { stdout } = runCapped(['check', '--list', folder, '-'], { input: urls.join('\n') });
  assert.deepEqual(stdout.match(/^\w+/gm), expected);
  const list = await open(folder);
  for (const [i, url] of urls.entries()) {
    const { result, steps } = await list.explain(url);
    assert.equal(result.verdict, expected[i]);
    assert.equal(
      steps.some(({ listed }) => listed),
      expected[i] === 'listed',
    );
  }
  assert.ok(process.resourceUsage().maxRSS * 1024 < 512 * MiB);
});
