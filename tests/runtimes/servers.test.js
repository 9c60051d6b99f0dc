// The packed package in Deno, Bun and the current Node.js.
import assert from 'node:assert/strict';
import { after, describe, test } from 'node:test';
import { expected, feed } from '../install/consumer/exercise.js';
import { installPackage, output, packPackage } from '../install/support.js';
import { buildList, scratch } from '../support/command.js';
import { startServer } from '../support/serve.js';
import { programOf } from './support.js';

const cwd = installPackage(packPackage());
const folder = buildList(feed);
const server = await startServer(folder);
after(() => server.stop());

const runtimes = {
  node: [],
  bun: ['--no-install'],
  deno: [
    'run',
    '--cached-only',
    '--allow-net=127.0.0.1',
    '--allow-read',
    '--allow-write',
    '--allow-env',
  ],
};

for (const [name, options] of Object.entries(runtimes)) {
  describe(name, () => {
    const env = {
      DENO_DIR: scratch(),
      DENO_NO_UPDATE_CHECK: '1',
      DO_NOT_TRACK: '1',
      XDG_CACHE_HOME: scratch(),
    };
    // Shorter than a poll's timer, which must not hold the process open.
    const run = (...args) =>
      output(programOf(name), [...options, ...args], { cwd, env, timeout: 120_000 });

    test('each part of the package works', () => {
      assert.deepEqual(JSON.parse(run('imports.js', server.link)), expected);
    });

    test('a list opens from a folder, and from a cacheDir without its host', () => {
      const printed = run('folders.js', server.link, folder, scratch());
      assert.deepEqual(JSON.parse(printed), ['listed', 'listed', 'listed']);
    });

    test('the command runs', () => {
      const args = ['check', '--list', server.link, 'fine.example'];
      assert.equal(
        run('node_modules/urlsieve/wasm/bin/urlsieve.js', ...args),
        'clean\tfine.example\n',
      );
    });
  });
}
