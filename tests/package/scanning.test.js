// list.scan's results. Which links a text holds is tested in tests/links.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { open, targetOf } from 'urlsieve';
import { CLEAN, ENTRIES, LISTED, wrapped } from '../links/cases.js';
import { buildList } from '../support/command.js';
import { findFalseHit } from '../support/lists.js';
import { connect, hosts, kinds } from './support.js';

const list = await open(buildList(ENTRIES));

test('each text gives a listed result, or an empty array', async () => {
  for (const text of LISTED) assert.equal((await list.scan(text))[0]?.verdict, 'listed', text);
  for (const text of CLEAN) assert.deepEqual(await list.scan(text), [], text);
});

test('results are in order, and their offsets cut the link out of the string', async () => {
  const links = ['hxxps://my-bank[.]example/é', 'files.example/kit', 'my-bank.example'];
  const text = `🎁 (${links[0]}), good.example and ${links[1]}.\n请访问 ${links[2]}`;
  const found = await list.scan(text);
  assert.deepEqual(
    found.map(({ start, end }) => text.slice(start, end)),
    links,
  );
  const [{ start, end, ...result }] = found;
  assert.deepEqual(result, await list.check('https://my-bank.example/é'));
});

test('scan takes the options of a check, and addresses', async () => {
  assert.deepEqual(await list.scan('see my-bank.example', { ignore: 'my-bank.example' }), []);
  const line = 'GET http://good.example/ DIRECT/203.0.113.7';
  assert.deepEqual(await list.scan(line), []);
  assert.equal((await list.scan(line, { addresses: true }))[0].entry, '203.0.113.7');
  await assert.rejects(list.scan(Buffer.from('my-bank.example')), TypeError);
});

test('a false hit is left out, and with the host down a hit is unconfirmed', async () => {
  const { site, list } = await connect({}, hosts, ['--false-hit-rate', '0.01']);
  const offline = await open(site.link);
  const text = `https://${findFalseHit(list)}/ https://${hosts[0]}/`;
  assert.deepEqual(
    (await list.scan(text)).map(({ entry }) => entry),
    [hosts[0]],
  );
  assert.ok(kinds(site).includes('buckets'));
  site.close();
  assert.deepEqual(
    (await offline.scan(text)).map(({ verdict }) => verdict),
    ['unconfirmed', 'unconfirmed'],
  );
});

test('a wrapped link has its target, whatever the verdict and the method', async () => {
  for (const [verdict, urls] of Object.entries(wrapped)) {
    const results = await list.checkMany(urls);
    for (const [i, url] of urls.entries()) {
      assert.deepEqual([results[i].verdict, results[i].target], [verdict, targetOf(url)], url);
      assert.deepEqual(await list.check(url), results[i]);
      assert.deepEqual((await list.explain(url)).result, results[i]);
    }
  }
  assert.equal((await list.scan(wrapped.listed[0]))[0].target, 'https://my-bank.example/login');
});

test('a widened entry says so, and gives way to the page that was reported', async () => {
  const row = (url) => `${url},${new Date().toISOString()}`;
  const feed = ['url,date', row('https://phish.example/login'), row('https://phish.example/pay')];
  const list = await open(buildList(feed, { args: ['--widen'] }));
  const [other, reported] = await list.checkMany(['phish.example/other', 'phish.example/login']);
  assert.deepEqual([other.entry, other.widened], ['phish.example', true]);
  assert.deepEqual([reported.entry, 'widened' in reported], ['phish.example/login', false]);
  assert.deepEqual((await list.explain('phish.example/other')).result, other);
});
