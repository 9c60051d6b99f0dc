// A list that is patched run after run, on all cores, says what a fresh one built on one core says.
import assert from 'node:assert/strict';
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { open } from 'urlsieve';
import { checkUrls, mustRun, run } from '../support/command.js';
import { copyList, hostNames, readManifest, writeFeed } from '../support/lists.js';
import { seededRandom } from '../support/random.js';
import { serveStatic } from '../support/static-server.js';
import { build, buildOnOneCore, newList, plainText } from './support.js';

// Few names, so that hosts, subdomains and paths keep covering and uncovering each other. A label
// that ends in "-" sorts between a host and its paths.
const names = ['', 'a.', 'b.a.', 'x-.', 'www.'].flatMap((sub) =>
  ['one', 'two', 'three'].flatMap((site) =>
    ['', '/p', '/p/q', '/r?s=1', `/${'long'.repeat(130)}`].map(
      (path) => `${sub}${site}.example${path}`,
    ),
  ),
);
const ballast = hostNames('ballast', 1500);
const FEEDS = { first: 'phishing', second: 'phishing', third: 'malware', ballast: 'scam' };

const answers = (list, urls) => checkUrls(list, urls).map(({ since: _, ...answer }) => answer);

for (const seed of [1, 2, 3]) {
  test(`seed ${seed}: random builds and decisions end as a fresh build does`, async () => {
    const random = seededRandom(seed);
    const some = () => names.filter(() => random.next() < 0.06);
    const paths = Object.fromEntries(Object.keys(FEEDS).map((name) => [name, writeFeed(name, [])]));
    const write = (name, lines) =>
      writeFileSync(paths[name], `${[...hostNames(name, 20), ...lines].join('\n')}\n`);
    const config = writeFeed(
      'list.ini',
      Object.entries(FEEDS).map(
        ([name, category]) => `[feed ${name}]\nlocation = ${paths[name]}\ncategory = ${category}`,
      ),
    );
    for (const name of Object.keys(FEEDS)) write(name, name === 'ballast' ? ballast : some());
    const list = newList();
    build(list, ['--config', config]);
    const client = await open((await serveStatic(list)).link, { autoUpdate: false });
    const decisions = new Map();
    const urls = [...names, ...names.map((name) => `z.${name}`), ...ballast.slice(0, 50)];

    for (let step = 1; step <= 36; step++) {
      if (random.next() < 0.6) {
        write(random.pick(['first', 'second', 'third']), some());
        assert.ok(build(list, ['--config', config]).filesWritten < 40);
      } else {
        const verb = random.pick(['add', 'remove', 'forget']);
        const name = random.pick(verb === 'forget' ? [names[0], ...decisions.keys()] : names);
        if (run([verb, name, '--list', list]).status === 0) decisions.set(name, verb);
      }
      await client.update();
      const expected = answers(list, urls);
      assert.deepEqual(
        (await client.checkMany(urls)).map(({ verdict }) => verdict),
        expected.map(({ verdict }) => verdict),
      );
      assert.deepEqual(await client.newestHosts(), plainText(list).hosts);
      if (step % 6) continue;

      // The decisions come first here, so the last build works everything out in one pass.
      const fresh = newList();
      buildOnOneCore(fresh, [writeFeed('start', [ballast[0]])]);
      for (const verb of ['remove', 'add']) {
        const named = [...decisions.keys()].filter((name) => decisions.get(name) === verb);
        if (named.length) mustRun([verb, ...named, '--list', fresh]);
      }
      buildOnOneCore(fresh, ['--config', config, '--force']);
      const sortFeeds = (answer) => ({ ...answer, feeds: answer.feeds?.toSorted() });
      assert.deepEqual(expected.map(sortFeeds), answers(fresh, urls).map(sortFeeds));
      assert.equal(readManifest(list).entries, readManifest(fresh).entries);
      assert.deepEqual(plainText(list).hosts, plainText(fresh).hosts);

      const { base, changes } = plainText(list);
      const stopped = new Set(base);
      for (const line of changes) stopped[line[0] === '+' ? 'add' : 'delete'](line.slice(1));
      assert.deepEqual(
        plainText(fresh).base.filter((entry) => !stopped.has(entry)),
        [],
      );
      assert.ok(answers(list, [...stopped]).every(({ verdict }) => verdict === 'listed'));

      // Patched files are the very ones that the same store gives when all is made afresh.
      const rebuilt = copyList(list);
      rmSync(join(rebuilt, 'public/indexes'), { recursive: true });
      build(rebuilt, ['--config', config]);
      assert.deepEqual(readManifest(rebuilt).index, readManifest(list).index);
    }
  });
}

test('hosts move up into the newest 50,000 as others are delisted, however many', () => {
  const [list, args] = [newList(), [`old=${writeFeed('old', hostNames('old', 70_000))}`]];
  const fresh = (count) => `fresh=${writeFeed('fresh', hostNames('fresh', count))}`;
  const steps = [1, 15_000, 14_000, 3000, 3001];
  for (const count of steps) {
    build(list, [...args, fresh(count), '--force']);
    const rebuilt = copyList(list);
    rmSync(join(rebuilt, 'public/hosts'), { recursive: true });
    build(rebuilt, [...args, fresh(count)]);
    const { hosts } = plainText(list);
    assert.equal(hosts.length, 50_000);
    assert.deepEqual(hosts, plainText(rebuilt).hosts);
    if (count > 1) assert.ok(hosts.includes(`fresh-${count - 1}.example`));
  }
});

test('a file of public/ that is damaged or lost is mended by the next run, whatever it changes', () => {
  const args = [writeFeed('feed', ballast)];
  const list = newList();
  build(list, args);
  const harms = [(path) => rmSync(path), (path) => writeFileSync(path, 'damaged')];
  for (const [i, folder] of ['buckets', 'filters', 'indexes', 'hosts', 'newest'].entries()) {
    const files = join(list, 'public', folder);
    for (const name of readdirSync(files)) harms[i % 2](join(files, name));
    mustRun(['add', '--list', list, `added-${i}.example`]);
    assert.ok(
      checkUrls(list, ballast).every(({ verdict }) => verdict === 'listed'),
      folder,
    );
    assert.equal(plainText(list).hosts.length, ballast.length + i + 1);
  }
});
