// What docs/security.md and docs/static-hosting.md tell an operator to do, as clients see it.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { open } from 'urlsieve';
import { pages } from '../docs/pages.js';
import { buildList, mustRun, root, scratch, verdicts } from '../support/command.js';
import { publicFiles } from '../support/lists.js';
import { startServer } from '../support/serve.js';
import { manyHosts } from './support.js';

const codeOf = (page) => pages.find(({ name }) => name === page).blocks.map(({ code }) => code);
const verdictOf = async (client, url) => (await client.check(url)).verdict;

test('a replaced key keeps entries and decisions, and only the new link follows the list', async () => {
  const cwd = scratch();
  const list = buildList(['bad.example', 'appealed.example'], { list: join(cwd, 'mylist') });
  mustRun(['add', '--list', list, 'added.example']);
  mustRun(['remove', '--list', list, 'appealed.example']);
  const server = await startServer(list);
  const [old, asleep] = await Promise.all([1, 2].map(() => open(server.link)));

  execFileSync('sh', ['-c', codeOf('docs/security.md')[0].match(/^\$ (rm .*)/m)[1]], { cwd });
  const feed = ['bad.example', 'appealed.example', 'new.example'];
  buildList(feed, { list });
  const key = readFileSync(join(list, 'public/key.pub'), 'utf8');
  const renewed = await open(server.url, { key });
  const results = await renewed.checkMany([...feed, 'added.example']);
  assert.deepEqual(
    results.map(({ verdict }) => verdict),
    ['listed', 'clean', 'listed', 'listed'],
  );
  await assert.rejects(old.update(), { code: 'signature' });
  assert.equal(await verdictOf(old, 'bad.example'), 'listed');

  buildList(feed, { list, clock: '+2d' });
  await renewed.update();
  assert.equal(await verdictOf(asleep, 'bad.example'), 'unconfirmed');
});

const uploadScript = readFileSync(join(root, 'deploy/upload.sh'), 'utf8');
const skip = spawnSync('rclone', ['version']).error && 'rclone is not on PATH';
test('the upload leaves a whole list after each step, and a mirror at its end', { skip }, () => {
  const [start, ...steps] = uploadScript.split(/^(?=rclone)/m);
  const [list, mirror] = [join(scratch(), 'list'), scratch()];
  const hosts = manyHosts(2000);
  buildList([...hosts, 'old.example'], { list });
  cpSync(join(list, 'public'), join(mirror, 'public'), { recursive: true });
  // The second of these clears the mirror's version away.
  for (const clock of ['+1d', '+3d']) buildList([...hosts, 'new.example'], { list, clock });

  const seen = steps.map((step) => {
    execFileSync('sh', ['-c', start + step, 'sh', list, join(mirror, 'public')], { stdio: 'pipe' });
    assert.deepEqual([...new Set(verdicts(mirror, hosts))], ['listed']);
    return verdicts(mirror, ['new.example'])[0];
  });
  assert.deepEqual(seen, ['clean', 'listed', 'listed']);
  assert.deepEqual(publicFiles(mirror), publicFiles(list));
});

test('the upload marks for keeping only the files that never change', { skip }, () => {
  const list = buildList(['bad.example']);
  const [start, ...steps] = uploadScript.split(/^(?=rclone)/m);
  const keptForEver = steps.find((step) => step.includes('immutable'));
  const mirror = scratch();
  execFileSync('sh', ['-c', start + keptForEver, 'sh', list, mirror], { stdio: 'pipe' });
  assert.deepEqual(readdirSync(mirror), ['buckets', 'filters', 'hosts', 'indexes', 'newest']);
});
