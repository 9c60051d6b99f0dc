import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root, verdicts } from '../support/command.js';
import { needsShared, readLines, sharedPath } from '../support/shared-data.js';
import { build } from './support.js';

// The published counts of these two leave out their IP addresses.
const addresses = { 'tweetfeed--week.stix.json.gz': 162, 'tweetfeed--event.misp.json.gz': 12 };

test('all real feeds, merged, with both popularity lists', needsShared, async (t) => {
  const data = (...parts) => sharedPath('data', ...parts);
  const files = readdirSync(data('feeds'));
  const [tranco, umbrella] = [data('popular/tranco-50k.csv'), data('popular/umbrella-10k.json')];
  const { status, stderr, feeds, list } = build([
    ...files.map((file) => data('feeds', file)),
    '--protect',
    tranco,
    '--protect',
    umbrella,
  ]);
  assert.equal(status, 0, stderr);
  const listed = (urls) => {
    const found = verdicts(list, urls);
    assert.equal(found.length, urls.length);
    return urls.filter((_, i) => found[i] === 'listed');
  };

  await t.test('each gives its published count', () => {
    const readme = readFileSync(data('README.md'), 'utf8');
    assert.deepEqual(
      feeds.map(({ name }) => name),
      files,
    );
    for (const feed of feeds) {
      const published = parseInt(readme.split(`| feeds/${feed.name} |`)[1], 10);
      assert.equal(feed.read - feed.skipped, published + (addresses[feed.name] ?? 0), feed.name);
      assert.ok(feed.junk <= 1 + published / 1000, feed.name);
    }
  });

  await t.test('no protected host is listed', () => {
    const hosts = [
      ...readLines(tranco).map((line) => line.split(',')[1].trim()),
      ...JSON.parse(readFileSync(umbrella)).list,
      ...readLines(join(root, 'filters/protected.txt')).filter((line) => !/^[#*]/.test(line)),
    ];
    assert.deepEqual(listed(hosts), []);
  });

  await t.test('under 0.1% of ordinary URLs are listed', (subtest) => {
    const urls = readLines(data('benign-urls.txt.gz'));
    const count = listed(urls).length;
    subtest.diagnostic(`${count} of ${urls.length}`);
    assert.ok(count < urls.length / 1000);
  });
});
