// Builds and decisions under ThreadSanitizer, which makes the command fail when it finds a race.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root } from '../support/command.js';
import { hostNames, readManifest, writeFeed } from '../support/lists.js';
import { buildOnOneCore, newList, plainText } from './support.js';

const sanitized = join(root, 'build/tsan/urlsieve');

test('threads do not race, and give the files that one core gives', {
  skip: !existsSync(sanitized) && 'build/tsan/urlsieve is not built; `make test` builds it',
}, () => {
  // Enough for the sorts to be split too.
  const large = writeFeed('large', [
    ...hostNames('bad', 70_000),
    ...hostNames('h', 3000).map((host) => `${host}/p`),
  ]);
  const feeds = (first) => [large, writeFeed('small', hostNames('small', 500, first))];
  const [list, single] = [newList(), newList()];
  const runSanitized = (...args) => {
    // ThreadSanitizer cannot start under the widest address randomisation.
    const command = ['-R', sanitized, ...args, '--list', list];
    const { status, stderr } = spawnSync('setarch', command, { encoding: 'utf8' });
    assert.equal(status, 0, stderr);
  };
  const files = (folder) => {
    const { filter, index } = readManifest(folder);
    return [filter.sha256, index, plainText(folder)];
  };
  for (const first of [0, 100]) {
    runSanitized('build', ...feeds(first));
    buildOnOneCore(single, feeds(first));
    assert.deepEqual(files(list), files(single));
  }
  runSanitized('add', 'added.example');
  runSanitized('remove', 'bad-1.example');
});
