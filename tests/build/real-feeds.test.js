// The main job on about 800,000 real entries.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { EntrySet, open } from 'urlsieve';
import { checkUrls, mustRun, scratch } from '../support/command.js';
import { needsShared, readLines, sharedPath } from '../support/shared-data.js';
import { listedAmong } from './support.js';

// Much quicker to compare than the objects.
const textOf = (results) =>
  JSON.stringify(results, [
    'url',
    'verdict',
    'entry',
    'category',
    'feeds',
    'since',
    'target',
    'widened',
  ]);

test(
  'no accepted entry is missed, the filter is small, and false hits are rare',
  needsShared,
  async (t) => {
    const names = readdirSync(sharedPath('data/feeds')).filter((name) =>
      /^(phishing-database|scam-blocklist)/.test(name),
    );
    const paths = names.map((name) => sharedPath('data/feeds', name));
    const folder = join(scratch(), 'list');
    const report = JSON.parse(mustRun(['build', ...paths, '--list', folder, '--json']));
    const list = await open(folder);
    assert.ok(report.entries > 780_000);

    for (const [i, { examples }] of report.feeds.entries()) {
      const leftOut = new Set(
        [...examples.junk, ...examples.protected, ...examples.skipped].map(({ text }) => text),
      );
      // A few lines end in a comment, and the report cuts long ones.
      const lines = readLines(paths[i]).map((line) => line.replace(/\s+#.*/, '').trim());
      const urls = lines.filter(
        (line) => !line.startsWith('#') && !leftOut.has(line.slice(0, 200)),
      );
      const results = await list.checkMany(urls);
      const missed = results.filter(({ verdict }) => verdict !== 'listed').map(({ url }) => url);
      const doubted = new EntrySet(examples.doubted.map(({ text }) => text));
      const repeatsOfLeftOut = new Set(examples.duplicate.map(({ text }) => text));
      assert.deepEqual(
        missed.filter((url) => !repeatsOfLeftOut.has(url) && !doubted.match(url)),
        [],
        names[i],
      );
      assert.ok(textOf(checkUrls(folder, urls)) === textOf(results), names[i]);
    }

    const benign = readLines(sharedPath('data/benign-urls.txt.gz'));
    const hits = await list.checkMany(benign.filter((url) => list.mayMatch(url)));
    const falseHitRate = hits.filter(({ verdict }) => verdict === 'clean').length / benign.length;
    const bits = (report.filterBytes * 8) / report.entries;
    t.diagnostic(
      `${report.entries} entries, ${bits.toFixed(2)} bits each, false hits ${falseHitRate}`,
    );
    assert.ok(bits <= 20 && falseHitRate <= 0.0005);
  },
);

test(
  'with no options, the real feeds list no ranked site and few ordinary URLs',
  needsShared,
  (t) => {
    const names = readdirSync(sharedPath('data/feeds')).filter((name) => !name.includes('INVALID'));
    const list = join(scratch(), 'list');
    const paths = names.map((name) => sharedPath('data/feeds', name));
    const report = JSON.parse(mustRun(['build', ...paths, '--list', list, '--json']));
    const ranked = readLines(sharedPath('data/popular/tranco-50k.csv')).map((row) =>
      row.split(',')[1].trim(),
    );
    assert.deepEqual(
      listedAmong(
        list,
        ranked.flatMap((site) => [site, `www.${site}`]),
      ),
      [],
    );
    const ordinary = listedAmong(list, readLines(sharedPath('data/benign-urls.txt.gz'))).length;
    const leftOut = new Set(
      report.feeds
        .flatMap(({ examples }) => [...examples.doubted, ...examples.protected])
        .map(({ text }) => text),
    );
    t.diagnostic(`${ordinary} ordinary URLs; ${leftOut.size} left out, ${report.entries} listed`);
    assert.ok(ordinary <= 60 && leftOut.size <= report.entries / 1000);
  },
);
