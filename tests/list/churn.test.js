// What staying current costs, over real days and over many simulated ones.
import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { open } from 'urlsieve';
import { buildList, listInfo, mustRun, scratch, verdicts } from '../support/command.js';
import { hostNames, writeFeed } from '../support/lists.js';
import { seededRandom } from '../support/random.js';
import { needsShared, readLines, sharedPath } from '../support/shared-data.js';
import { serveStatic } from '../support/static-server.js';

const bytesServed = (site) => site.requests.splice(0).reduce((sum, { bytes }) => sum + bytes, 0);
const build = (feed, list) =>
  JSON.parse(mustRun(['build', `scams=${feed}`, '--list', list, '--json']));

test(
  'a real day costs at most 10 bytes a changed entry, and gives the verdicts of a fresh build',
  needsShared,
  async (t) => {
    const days = [19, 20, 21].map((day) => sharedPath(`data/churn/scams-2024-12-${day}.txt.gz`));
    const folder = join(scratch(), 'list');
    build(days[0], folder);
    const site = await serveStatic(folder);
    const client = await open(site.link);
    await client.newestHosts();
    for (const day of days.slice(1)) {
      const { added, removed } = build(day, folder);
      bytesServed(site);
      await client.update();
      const perChange = bytesServed(site) / (added + removed);
      await client.newestHosts();
      const forHosts = bytesServed(site);
      t.diagnostic(
        `+${added} -${removed}: ${perChange.toFixed(2)} bytes a change; hosts ${forHosts} bytes`,
      );
      assert.ok(perChange <= 10 && forHosts < 1e6);
    }
    const fresh = join(scratch(), 'list');
    build(days[2], fresh);
    const urls = [...new Set(days.flatMap(readLines))];
    assert.deepEqual(
      (await client.checkMany(urls)).map(({ verdict }) => verdict),
      verdicts(fresh, urls),
    );
  },
);

test('over 500 updates the filter stays small and accurate, and folds at most weekly', async (t) => {
  // Ten updates make a day of the real churn: 2.2% in, 1.3% out.
  const random = seededRandom(8);
  let next = 0;
  const newEntry = () => `e${next++}.example${random.next() < 0.2 ? `/${random.word(5)}` : ''}`;
  const entries = Array.from({ length: 6000 }, newEntry);
  const folder = join(scratch(), 'list');
  build(writeFeed('feed', entries), folder);
  const site = await serveStatic(folder);
  const client = await open(site.link);
  // Real URLs have 1.57 probes that can be false hits.
  const ordinary = [...hostNames('www.fine', 171_000), ...hostNames('good', 129_000)];
  const folds = [0];
  let [worstSize, worstRate] = [0, 0];
  for (let update = 1; update <= 500; update++) {
    const { length } = entries;
    for (let i = 0; i < Math.round(length * 0.0013); i++)
      entries.splice(random.below(entries.length), 1);
    for (let i = 0; i < Math.round(length * 0.0022); i++) entries.push(newEntry());
    const { folded, filterBytes } = build(writeFeed('feed', entries), folder);
    if (folded) folds.push(update);
    site.requests.length = 0;
    await client.update();
    assert.equal(
      site.requests.some(({ path }) => path.includes('filters')),
      folded,
    );
    assert.ok(client.mayMatchMany(entries).every(Boolean));
    assert.ok(statSync(join(folder, 'public/manifest.json')).size < 4096);
    if (update % 20 === 0) {
      worstSize = Math.max(worstSize, filterBytes / listInfo(buildList(entries)).filterBytes);
      worstRate = Math.max(
        worstRate,
        client.mayMatchMany(ordinary).reduce((a, b) => a + b) / ordinary.length,
      );
    }
  }
  t.diagnostic(
    `folds at ${folds.slice(1)}; worst size ${worstSize.toFixed(2)}x; worst rate ${worstRate}`,
  );
  assert.ok(worstSize <= 1.5 && worstRate <= 0.0005);
  assert.ok(folds.length > 1 && folds.slice(1).every((update, i) => update - folds[i] >= 70));
});
