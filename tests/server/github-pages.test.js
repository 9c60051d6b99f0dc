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
import { binary, mustRun, root, scratch, verdicts } from '../support/command.js';
import { serveStatic } from '../support/static-server.js';
import { manyHosts } from './support.js';

const path = join(root, 'deploy/github-pages.yml');
const workflow = readFileSync(path, 'utf8');
const [CONFIG, LIST] = ['CONFIG', 'LIST'].map((name) => workflow.match(`  ${name}: (.*)`)[1]);
const stepOf = (id) =>
  workflow.match(new RegExp(`- id: ${id}\\n.*?run: \\|\\n(.*?)\\n\\n`, 's'))[1];
const secret = mustRun(['keygen']).trim();
const hosts = manyHosts(2000);

/** A feed without lines is missing. `list` in the result is what the run would cache and deploy. */
function runWorkflow(feeds, { cache, key = secret } = {}) {
  const runner = scratch();
  const list = join(runner, LIST);
  mkdirSync(join(runner, '.urlsieve/build'), { recursive: true });
  symlinkSync(binary, join(runner, '.urlsieve/build/urlsieve'));
  if (cache) cpSync(cache, list, { recursive: true, preserveTimestamps: true });
  let config = '';
  for (const [name, lines] of Object.entries(feeds)) {
    config += `[feed ${name}]\nlocation = ${name}.txt\n`;
    if (lines) writeFileSync(join(runner, `${name}.txt`), `${lines.join('\n')}\n`);
  }
  writeFileSync(join(runner, CONFIG), config);
  const env = { CONFIG, LIST, URLSIEVE_SIGNING_KEY: key, FORCE: '', PATH: process.env.PATH };
  const { status, stderr } = spawnSync('bash', ['-ec', stepOf('build')], {
    cwd: runner,
    env: { ...env, GITHUB_OUTPUT: 'output' },
    encoding: 'utf8',
  });
  const output = (name) => readFileSync(join(runner, 'output'), 'utf8').match(`${name}=(.*)`)[1];
  return { status, stderr, list, output };
}

function linkInSummary(SITE, KEY) {
  const env = { SITE, KEY, GITHUB_STEP_SUMMARY: join(scratch(), 'summary') };
  spawnSync('bash', ['-ec', stepOf('link')], { env: { ...env, PATH: process.env.PATH } });
  return readFileSync(env.GITHUB_STEP_SUMMARY, 'utf8').match(/<(.*)>/)[1];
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
  const link = linkInSummary(pages.url, first.output('key'));
  assert.equal(link, pages.link);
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

test('a first build with one feed down gives a list with its page, and is reported', () => {
  const { list, output } = publish({ feed: hosts, flaky: undefined });
  assert.equal(output('status'), '1');
  assert.deepEqual(verdicts(list, [hosts[0]]), ['listed']);
  assert.match(readFileSync(join(list, 'public/index.html'), 'utf8'), /2,000 dangerous sites/);
});

test('the cache stands in for a feed that goes down, and no feed at all fails the run', () => {
  const cache = publish({ feed: hosts, flaky: ['flaky.example'] }).list;
  const { list } = publish({ feed: hosts, flaky: undefined }, { cache });
  assert.deepEqual(verdicts(list, ['flaky.example']), ['listed']);
  assert.equal(runWorkflow({ feed: undefined }).status, 2);
});
