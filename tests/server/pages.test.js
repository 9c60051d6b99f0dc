// deploy/github-pages.yml: its build step runs as written, on a new "runner" each time. Copying
// folders stands in for GitHub's cache and deployment.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { open } from 'urlsieve';
import { binary, mustRun, root, scratch } from '../support/command.js';
import { serveStatic } from '../support/static-server.js';
import { manyHosts } from './support.js';

const path = join(root, 'deploy/github-pages.yml');
const workflow = readFileSync(path, 'utf8');
const [CONFIG, LIST] = ['CONFIG', 'LIST'].map((name) => workflow.match(`  ${name}: (.*)`)[1]);
const buildStep = workflow.match(/- id: build\n.*?run: \|\n(.*?)\n\n/s)[1];
const secret = mustRun(['keygen']).trim();
const hosts = manyHosts(2000);

/** A feed without lines is missing. `list` in the result is what the run would cache and deploy. */
function runWorkflow(feeds, { cache, key = secret } = {}) {
  const runner = scratch();
  const list = join(runner, LIST);
  mkdirSync(join(runner, 'build'));
  symlinkSync(binary, join(runner, 'build/urlsieve'));
  if (cache) cpSync(cache, list, { recursive: true, preserveTimestamps: true });
  let config = '';
  for (const [name, lines] of Object.entries(feeds)) {
    config += `[feed ${name}]\nlocation = ${name}.txt\n`;
    if (lines) writeFileSync(join(runner, `${name}.txt`), `${lines.join('\n')}\n`);
  }
  writeFileSync(join(runner, CONFIG), config);
  const env = { CONFIG, LIST, URLSIEVE_SIGNING_KEY: key, FORCE: '', PATH: process.env.PATH };
  const { status, stderr } = spawnSync('bash', ['-ec', buildStep], {
    cwd: runner,
    env: { ...env, GITHUB_OUTPUT: 'output', GITHUB_STEP_SUMMARY: 'summary' },
    encoding: 'utf8',
  });
  return { status, stderr, list, read: (name) => readFileSync(join(runner, name), 'utf8') };
}

function publish(feeds, options) {
  const run = runWorkflow(feeds, options);
  assert.equal(run.status, 0, run.stderr);
  return run;
}

const skip = spawnSync('actionlint', ['-version']).error && 'actionlint is not on PATH';
test('actionlint finds nothing wrong', { skip }, () => {
  const { status, stdout } = spawnSync('actionlint', [path], { encoding: 'utf8' });
  assert.deepEqual([status, stdout], [0, '']);
});

test('clients follow the list whatever the runner has lost', async (t) => {
  const first = publish({ feed: hosts });
  const pages = await serveStatic(first.list);
  t.after(pages.close);
  const link = pages.url + first.read('summary').match(/`(#key=.*)`/)[1];
  const [polling, asleep] = await Promise.all(
    [1, 2].map(() => open(link, { cacheDir: scratch() })),
  );
  t.after(polling.close.bind(polling));
  t.after(asleep.close.bind(asleep));
  const verdictOf = async (client, url) => (await client.check(url)).verdict;

  const withoutState = (list) => {
    rmSync(join(list, 'state'), { recursive: true });
    return list;
  };
  const caches = {
    kept: () => pages.list,
    older: () => first.list,
    stateless: () => withoutState(pages.list),
    lost: () => undefined,
    'kept-again': () => pages.list,
  };
  let previous = 'nothing';
  for (const [name, cache] of Object.entries(caches)) {
    pages.list = publish({ feed: [...hosts, `${name}.example`] }, { cache: cache() }).list;
    pages.requests.length = 0;
    assert.equal(await polling.update(), true, name);
    assert.equal(await verdictOf(polling, `${name}.example`), 'listed', name);
    assert.equal(await verdictOf(polling, `${previous}.example`), 'clean', name);
    if (name.startsWith('kept')) {
      assert.deepEqual(
        pages.requests.filter(({ path }) => path.includes('/filters/')),
        [],
      );
    }
    previous = name;
  }
  // Its version's index and buckets are gone from the site.
  const results = await asleep.checkMany(hosts);
  assert.deepEqual([...new Set(results.map(({ verdict }) => verdict))], ['listed']);
});

test('the key never reaches the cache, and without it nothing is built', () => {
  const { list } = publish({ feed: hosts });
  assert.equal(spawnSync('grep', ['-rqF', '--', secret, list]).status, 1);
  const keyless = runWorkflow({ feed: hosts }, { key: '' });
  assert.match(keyless.stderr, /URLSIEVE_SIGNING_KEY: set this secret/);
  assert.deepEqual([keyless.status, existsSync(keyless.list)], [1, false]);
});

test('a broken feed is published around only when its earlier entries are at hand', () => {
  const cache = publish({ feed: hosts, flaky: ['flaky.example'] }).list;
  const broken = { feed: hosts, flaky: undefined };
  assert.equal(publish(broken, { cache }).read('output'), 'status=1\n');
  assert.notEqual(runWorkflow(broken).status, 0);
});
