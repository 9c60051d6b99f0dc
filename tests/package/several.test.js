import assert from 'node:assert/strict';
import { test } from 'node:test';
import { open } from 'urlsieve';
import { buildList, scratch } from '../support/command.js';
import { serveStatic } from '../support/static-server.js';
import { add, failWith, kinds, memoryCache, verdictOf } from './support.js';

async function connect(options) {
  const folders = [
    buildList(['first.example', 'both.example'], { args: ['--name', 'ours'] }),
    buildList(['second.example', 'both.example', 'h.example/kit'], { args: ['--name', 'theirs'] }),
  ];
  const sites = await Promise.all(folders.map(serveStatic));
  const links = sites.map(({ link }) => link);
  return { folders, sites, links, list: await open(links, options) };
}

const urls = ['first.example', 'second.example', 'both.example', 'fine.example', 'about:blank'];
const summary = ({ verdict, list }) => (list ? `${verdict} ${list}` : verdict);

test('several lists have the methods of one, and a result names its list', async () => {
  const { list, links } = await connect();
  const methodsOf = (object) => Object.getOwnPropertyNames(Object.getPrototypeOf(object)).sort();
  assert.deepEqual(methodsOf(list), methodsOf(await open(links[0])));

  const results = await list.checkMany(urls.values());
  assert.deepEqual(results.map(summary), [
    'listed ours',
    'listed theirs',
    'listed ours',
    'clean',
    'invalid',
  ]);
  for (const [i, url] of urls.entries()) {
    assert.deepEqual(await list.check(url), results[i]);
    assert.deepEqual((await list.explain(url)).result, results[i]);
  }
  assert.deepEqual(
    (await list.scan(urls.map((url) => `https://${url}`).join(' '))).map(summary),
    results.slice(0, 3).map(summary),
  );
  assert.deepEqual([...list.mayMatchMany(urls.values())], [1, 1, 1, 0, 0]);
  assert.deepEqual(
    urls.map((url) => list.mayMatch(url)),
    [true, true, true, false, false],
  );
  assert.deepEqual(list.candidates('both.example'), ['both.example']);
  assert.equal(
    await verdictOf(list, 'both.example', { ignore: ['both.example'].values() }),
    'clean',
  );
  assert.deepEqual(await list.newestHosts(), ['both.example', 'first.example', 'second.example']);
  const { name, entries, lists } = list.info;
  assert.deepEqual([name, entries, lists.map((info) => info.entries)], ['ours, theirs', 5, [2, 3]]);
});

test('a list whose host is down hides nothing that another lists', async () => {
  const { list, sites } = await connect();
  sites[0].close();
  const expected = ['unconfirmed ours', 'listed theirs', 'listed theirs'];
  assert.deepEqual((await list.checkMany(urls.slice(0, 3))).map(summary), expected);
  assert.equal(summary(await list.check('both.example')), 'listed theirs');
  assert.deepEqual((await list.scan('https://both.example/')).map(summary), ['listed theirs']);
});

test('each list keeps its own last good version', async () => {
  const { list, sites, folders } = await connect();
  assert.equal(await verdictOf(list, 'first.example'), 'listed');
  for (const [i, folder] of folders.entries()) add(folder, `new-${i}.example`);
  failWith(sites[0], 500);
  await assert.rejects(list.update(), { status: 500, message: /^list 1: / });
  const results = await list.checkMany(['first.example', 'new-0.example', 'new-1.example']);
  assert.deepEqual(results.map(summary), ['listed ours', 'clean', 'listed theirs']);
  assert.deepEqual(
    list.info.lists.map(({ lastError }) => lastError?.status),
    [500, undefined],
  );
  assert.equal(list.info.lastError.status, 500);
});

test('open rejects if one list cannot be opened, and says which', async () => {
  const { links, sites } = await connect();
  await assert.rejects(open([links[0], sites[1].url]), {
    code: 'link',
    message: /^list 2: .*no key/,
  });
  sites[1].close();
  await assert.rejects(open(links), { code: 'network', message: /^list 2: / });
  await assert.rejects(open([]), { code: 'link' });
});

test('lists share a cache or a cacheDir', async () => {
  for (const options of [{ cache: memoryCache() }, { cacheDir: scratch() }]) {
    const { links, sites } = await connect(options);
    sites.forEach(kinds);
    const again = await open(links.toReversed(), options);
    assert.deepEqual([...again.mayMatchMany(urls)], [1, 1, 1, 0, 0]);
    assert.deepEqual(sites.flatMap(kinds), []);
  }
});
