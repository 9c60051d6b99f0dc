// The packed package in Cloudflare's runtime, bundled as Wrangler bundles it.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { createInterface } from 'node:readline';
import { describe, test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { build } from 'esbuild';
import { expected, feed } from '../install/consumer/exercise.js';
import { installPackage, packPackage } from '../install/support.js';
import { buildList, mustRun, root } from '../support/command.js';
import { hostNames } from '../support/lists.js';
import { serveStatic } from '../support/static-server.js';
import { programOf } from './support.js';

const cwd = installPackage(packPackage());
copyFileSync(join(root, 'examples/worker.js'), join(cwd, 'example.js'));
const wasmAsModule = {
  name: 'wasm',
  setup: (bundler) =>
    bundler.onResolve({ filter: /\.wasm$/ }, ({ resolveDir, path }) => {
      copyFileSync(join(resolveDir, path), join(cwd, basename(path)));
      return { path: `./${basename(path)}`, external: true };
    }),
};
await build({
  absWorkingDir: cwd,
  entryPoints: ['workerd.js'],
  outfile: 'bundle.js',
  bundle: true,
  format: 'esm',
  conditions: ['workerd', 'worker', 'browser'],
  plugins: [wasmAsModule],
});

const configOf = (link, compatibilityDate) => `
using Workerd = import "/workerd/workerd.capnp";
const config :Workerd.Config = (
  services = [
    (name = "main", worker = (
      modules = [
        (name = "bundle.js", esModule = embed "bundle.js"),
        (name = "urlsieve.wasm", wasm = embed "urlsieve.wasm"),
        (name = "filters.wasm", wasm = embed "filters.wasm"),
      ],
      compatibilityDate = "${compatibilityDate}",
      bindings = [(name = "LIST", text = "${link}")],
    )),
    (name = "internet", network = (allow = ["127.0.0.1/32"])),
  ],
  sockets = [(name = "http", address = "127.0.0.1:0", http = (), service = "main")],
);`;

const hosts = hostNames('bad', 5000);

async function startWorker(t, compatibilityDate) {
  const folder = buildList([...feed, ...hosts]);
  const site = await serveStatic(folder);
  writeFileSync(join(cwd, 'config.capnp'), configOf(site.link, compatibilityDate));
  const args = ['serve', 'config.capnp', '--control-fd=1'];
  const workerd = spawn(programOf('workerd'), args, { cwd, stdio: ['ignore', 'pipe', 'inherit'] });
  t.after(() => workerd.kill('SIGKILL'));
  const [line] = await once(createInterface({ input: workerd.stdout }), 'line');
  const get = async (path) =>
    (await fetch(`http://127.0.0.1:${JSON.parse(line).port}${path}`)).json();
  return { folder, site, get, verdictOf: async (url) => (await get(`/?url=${url}`)).verdict };
}

test('each part of the package works', async (t) => {
  const { get } = await startWorker(t, '2025-05-05');
  assert.deepEqual(await get('/exercise'), expected);
});

for (const date of ['2024-11-01', '2026-12-01']) {
  describe(`at the compatibility date ${date}`, () => {
    test('requests share a list and its downloads, and recover from a damaged file', async (t) => {
      const { site, verdictOf } = await startWorker(t, date);
      assert.equal(await verdictOf('fine.example'), 'clean');
      site.intercept = (_, response) => response.end('damaged');
      assert.equal(await verdictOf(hosts[0]), 'unconfirmed');
      // Most decoys come after the request that asked for them has had its answer.
      site.intercept = () => setTimeout(20 * (site.requests.length % 4), false);
      const verdicts = await Promise.all(hosts.slice(0, 40).map(verdictOf));
      assert.deepEqual(verdicts, Array(40).fill('listed'));
    });

    test('the list stays current, although no timer outlives a request', async (t) => {
      const { folder, get, verdictOf } = await startWorker(t, date);
      assert.equal(await verdictOf('new.example'), 'clean');
      mustRun(['add', '--list', folder, 'new.example']);
      await get('/six-minutes-pass');
      for (const end = Date.now() + 30_000; (await verdictOf('new.example')) !== 'listed'; ) {
        assert.ok(Date.now() < end);
        await setTimeout(100);
      }
    });
  });
}
