// The names that a list publishes for blockers.
import assert from 'node:assert/strict';
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { open } from 'urlsieve';
import { buildList, root } from '../support/command.js';
import { add, connect, hosts, kinds, memoryCache, remove } from './support.js';

const nothing = { hosts: [], paths: [] };

test('the base stays while changes come, and a cache answers for both', async () => {
  const options = { cache: memoryCache(), autoUpdate: false };
  const { folder, site, list } = await connect(options, [...hosts, 'h.example/kit']);
  const first = await list.newest();
  assert.deepEqual([first.added, first.removed], [nothing, nothing]);
  assert.ok(!kinds(site).includes('newest'));
  const base = { hosts: hosts.toSorted(), paths: ['h.example/kit'] };
  assert.deepEqual(await first.loadBase(), base);

  add(folder, 'new.example');
  remove(folder, hosts[0], 'h.example/kit');
  await list.update();
  await list.newest();
  site.close();
  const { baseId, added, removed, loadBase } = await (await open(site.link, options)).newest();
  assert.deepEqual([baseId, await loadBase()], [first.baseId, base]);
  assert.deepEqual(added, { hosts: ['new.example'], paths: [] });
  assert.deepEqual(removed, { hosts: [hosts[0]], paths: ['h.example/kit'] });
});

test('a list of format 1 has its newest hosts as the base', async () => {
  const list = await open(join(root, 'tests/fixtures/list-v1/list'));
  const { added, removed, loadBase } = await list.newest();
  assert.deepEqual([added, removed], [nothing, nothing]);
  assert.deepEqual(await loadBase(), { hosts: await list.newestHosts(), paths: [] });
  assert.ok((await loadBase()).hosts.includes('bad.example'));
});

test('a client whose files are gone from the host takes the newer version', async () => {
  const { folder, site, list } = await connect();
  const other = await open(site.link);
  const replaced = readdirSync(join(folder, 'public/hosts'));
  add(folder, 'new.example');
  for (const name of replaced) rmSync(join(folder, 'public/hosts', name));
  assert.ok((await list.newestHosts()).includes('new.example'));
  assert.deepEqual((await other.newest()).added.hosts, ['new.example']);
});

test('of several lists, a name is removed only when none has it', async () => {
  const folders = [0, 1].map((i) => buildList([...hosts, `only-${i}.example`]));
  const list = await open(folders);
  const { baseId, loadBase } = await list.newest();
  assert.equal((await loadBase()).hosts.length, hosts.length + 2);
  remove(folders[0], hosts[0], 'only-0.example');
  await list.update();
  const later = await list.newest();
  assert.deepEqual([later.baseId, later.removed.hosts], [baseId, ['only-0.example']]);
});
