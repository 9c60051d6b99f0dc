// What is published as plain text, and what never is.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { open } from 'urlsieve';
import { mustRun, verdicts } from '../support/command.js';
import { hostNames, readManifest, writeFeed } from '../support/lists.js';
import { seededRandom } from '../support/random.js';
import { serveStatic } from '../support/static-server.js';
import { build, filesThatShow, newList, plainText } from './support.js';

const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 10);
const isPath = (entry) => entry.includes('/');

test('on a first build, dated reports outrank undated entries, and the later outrank the earlier', () => {
  const dated = (prefix, days) => hostNames(prefix, 100).map((host) => `${daysAgo(days)},${host}`);
  const reports = writeFeed('reports.csv', [
    'date,domain',
    ...dated('month', 30),
    ...dated('week', 7),
  ]);
  const args = [reports, writeFeed('undated', hostNames('undated', 1000))];
  const prefixesAt = (newest) => {
    const list = newList();
    build(list, [...args, '--newest', newest]);
    return [...new Set(plainText(list).base.map((host) => host.split('-')[0]))];
  };
  assert.deepEqual(prefixesAt('100'), ['week']);
  assert.deepEqual(prefixesAt('200'), ['month', 'week']);
  assert.deepEqual(prefixesAt('201'), ['month', 'undated', 'week']);
});

test('the base has 150,000 hosts and 25,000 paths, or all hosts if asked', () => {
  const paths = hostNames('site', 26_000).map((host) => `${host}/login`);
  const args = [writeFeed('feed', [...hostNames('bad', 160_000), ...paths])];
  const list = newList();
  const counts = () => {
    const { base, hosts } = plainText(list);
    assert.deepEqual(base, base.toSorted());
    return [base.length - base.filter(isPath).length, base.filter(isPath).length, hosts.length];
  };
  build(list, args);
  assert.deepEqual(counts(), [150_000, 25_000, 50_000]);
  build(list, [...args, '--newest', 'all']);
  assert.deepEqual(counts(), [160_000, 25_000, 50_000]);
});

test('names that do not compress leave fewer in the base, not a larger one', () => {
  const { word } = seededRandom(1);
  const list = newList();
  build(list, [
    writeFeed(
      'feed',
      Array.from({ length: 90_000 }, () => `${word(55)}.example`),
    ),
  ]);
  const { size } = readManifest(list).newest.base;
  assert.ok(size <= 2_500_000 && size > 2_200_000, `${size}`);
});

test('a path stays a hash if it may be personal, or came from add or a private feed', () => {
  const readable = [
    'h.example/login',
    'h.example/confirm-your-bank-account-now/index.html',
    'h.example/wp-content/x7Kq2',
  ];
  const hashed = [
    'h.example/p?id=1',
    'h.example/for/user@victim.example',
    'h.example/reset/9f86d081884c7d659a2f',
    'h.example/t/123e4567-e89b-12d3-a456-426614174000',
    'h.example/dXNlckB2aWN0aW0uZXhhbXBsZQ.html',
    'gateway.example/ipfs/bafybeigdyrzt5sfp7udm7hu76uh7y26nf3efuylqabf3oclgtqy55fbzdi',
  ];
  const config = writeFeed('list.ini', [
    `[feed open]\nlocation = ${writeFeed('open', [...readable, ...hashed, '||h.example/AnyCase^'])}`,
    `[feed closed]\nlocation = ${writeFeed('closed', ['h.example/closed'])}\nredistribute = no`,
  ]);
  const list = newList();
  build(list, ['--config', config]);
  mustRun(['add', '--list', list, 'h.example/added']);
  const expected = [...readable, 'h.example/anycase#'].sort();
  assert.deepEqual(plainText(list), { hosts: [], base: expected, changes: [] });
  build(list, ['--config', config], { clock: '+25h' });
  assert.deepEqual(plainText(list).base, expected);
  const secrets = [...hashed, 'h.example/closed', 'h.example/added'];
  assert.deepEqual(new Set(verdicts(list, secrets)), new Set(['listed']));
});

test('the base stays for a day, with the changes beside it, unless they outgrow a session', async () => {
  const stable = hostNames('stable', 20_000);
  const list = newList();
  const buildWith = (lines, clock) =>
    build(list, [writeFeed('feed', [...stable, ...lines])], { clock });
  buildWith(['gone.example', 'back.example']);
  const client = await open((await serveStatic(list)).link, { autoUpdate: false });
  const { baseId } = await client.newest();
  buildWith(['new.example', 'brief.example', 'h.example/new']);
  buildWith(['new.example', 'back.example', 'h.example/new'], '+23h');
  await client.update();
  const { loadBase: _, ...newest } = await client.newest();
  assert.deepEqual(newest, {
    baseId,
    added: { hosts: ['new.example'], paths: ['h.example/new'] },
    removed: { hosts: ['gone.example'], paths: [] },
  });

  buildWith(['new.example'], '+25h');
  assert.deepEqual(plainText(list).changes, []);
  assert.deepEqual(plainText(list).base, ['new.example', ...stable].sort());

  const paths = (count) => hostNames('site', count).map((host) => `${host}/login`);
  buildWith(['new.example', ...paths(2000)], '+26h');
  assert.equal(plainText(list).changes.length, 2000);
  buildWith(['new.example', ...paths(2001)], '+27h');
  assert.deepEqual([plainText(list).changes, plainText(list).base.length], [[], 22_002]);
});

test('once a feed is switched to redistribute = no, no file of public/ shows its hosts', async () => {
  const partner = writeFeed('partner', []);
  const others = writeFeed('open', hostNames('open', 500));
  const list = newList();
  const buildWith = (first, setting) => {
    writeFileSync(partner, hostNames('secret', 20, first).join('\n'));
    const sections = [`[feed open]\nlocation = ${others}`, `[feed partner]\nlocation = ${partner}`];
    build(list, ['--config', writeFeed('list.ini', [...sections, setting])]);
  };
  for (const first of [0, 2, 4]) buildWith(first, '');
  const client = await open((await serveStatic(list)).link, { autoUpdate: false });
  await client.newestHosts();
  const folders = new Set(filesThatShow(list, 'secret-').map((name) => name.split('/')[0]));
  assert.deepEqual([...folders], ['deltas', 'hosts', 'newest']);

  for (const first of [4, 6]) {
    buildWith(first, 'redistribute = no');
    assert.deepEqual(filesThatShow(list, 'secret-'), []);
  }
  await client.update();
  assert.equal((await client.newestHosts()).length, 500);
  assert.equal((await client.check('secret-7.example')).verdict, 'listed');
});

test('so too for one indicator that is later marked TLP:AMBER', () => {
  const amber = 'marking-definition--f88d31f6-486f-44da-b317-01333bde0b82';
  const bundle = (markings) => {
    const objects = ['open', 'secret'].map((name) => ({
      type: 'indicator',
      pattern_type: 'stix',
      pattern: `[domain-name:value = '${name}.example']`,
      object_marking_refs: name === 'secret' ? markings : [],
    }));
    return writeFeed('bundle.json', [JSON.stringify({ type: 'bundle', objects })]);
  };
  const list = newList();
  build(list, [bundle([])]);
  assert.notDeepEqual(filesThatShow(list, 'secret.example'), []);
  build(list, [bundle([amber])]);
  assert.deepEqual(filesThatShow(list, 'secret.example'), []);
  assert.deepEqual(
    [plainText(list).hosts, verdicts(list, ['secret.example'])],
    [['open.example'], ['listed']],
  );
});
