// What a check sends, and what it says when no trustworthy answer comes.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { open } from 'urlsieve';
import { buildList, listInfo, mustRun, run } from '../support/command.js';
import { findFalseHit, hostNames, writeFeed } from '../support/lists.js';
import { serveStatic } from '../support/static-server.js';

const hosts = hostNames('bad', 5000);
const folder = buildList([...hosts, 'h.example/kit'], {
  args: ['--false-hit-rate', '0.01', '--category', 'phishing'],
});

async function connect(options) {
  const site = await serveStatic(folder);
  const list = await open(site.link, options);
  const opening = site.requests.splice(0);
  return { site, list, opening, paths: () => site.requests.splice(0).map(({ path }) => path) };
}

test('opening takes the manifest and the filter, and a miss sends nothing', async () => {
  const { list, opening, paths } = await connect();
  assert.deepEqual(
    opening.map(({ path }) => path.split('/')[1]),
    ['manifest.json', 'filters'],
  );
  const misses = hostNames('fine', 500).filter((url) => !list.mayMatch(url));
  assert.ok(misses.length > 450);
  assert.ok((await list.checkMany(misses)).every(({ verdict }) => verdict === 'clean'));
  assert.deepEqual(paths(), []);
});

test('a hit asks for the index and four buckets, and tells nothing else', async () => {
  const { site, list, paths } = await connect();
  const url = `https://www.${hosts[0]}/secret?token=1`;
  assert.deepEqual(await list.check(url), {
    url,
    verdict: 'listed',
    entry: hosts[0],
    category: 'phishing',
    feeds: ['feed.txt'],
    since: listInfo(folder).builtAt.slice(0, 10),
  });
  await site.untilRequests(5);
  assert.doesNotMatch(JSON.stringify(site.requests), /example|secret|token|cookie|referer/i);
  assert.match(
    paths().join(' '),
    /^\/indexes\/[0-9a-f]{32}\.index( \/buckets\/[0-9a-f]{32}\.bucket){4}$/,
  );
  assert.equal((await list.check(url)).verdict, 'listed');
  assert.deepEqual(paths(), []);
});

test('the buckets asked for do not show which one was wanted', async () => {
  const { list } = await connect();
  const groups = new Map();
  for (const host of hosts.slice(0, 300)) {
    const { bucket, asked } = (await list.explain(host)).steps.find(({ listed }) => listed);
    groups.set(asked.join(), (groups.get(asked.join()) ?? new Set()).add(bucket));
  }
  assert.equal(groups.size, listInfo(folder).buckets / 4);
  for (const [asked, wanted] of groups)
    assert.equal([...wanted].sort((a, b) => a - b).join(), asked);
});

test('a false hit is confirmed clean', async () => {
  const { site, list, paths } = await connect();
  assert.equal((await list.check(findFalseHit(list))).verdict, 'clean');
  await site.untilRequests(5);
  assert.equal(paths().length, 5);
});

test('many and concurrent checks fetch each bucket once', async () => {
  const { list, paths } = await connect();
  const [results] = await Promise.all([
    list.checkMany(hosts),
    ...hosts.slice(0, 50).map((host) => list.check(host)),
  ]);
  assert.deepEqual(
    results.map(({ entry }) => entry),
    hosts,
  );
  const asked = paths();
  assert.equal(asked.length, listInfo(folder).buckets + 1);
  assert.equal(new Set(asked).size, asked.length);
});

test('an ignored entry does not hide another', async () => {
  const list = await open(buildList(['h.example/a', 'h.example/a/b']));
  const url = 'https://h.example/a/b/c';
  assert.deepEqual(list.candidates(url), ['h.example/a', 'h.example/a/b']);
  assert.equal((await list.check(url, { ignore: ['h.example/a'] })).entry, 'h.example/a/b');
  assert.equal((await list.check(url, { ignore: list.candidates(url) })).verdict, 'clean');
});

test('ignoring an entry in any case does not hide the exact one of the same text', async () => {
  const exact = writeFeed('a.txt', ['h.example/a']);
  const list = await open(buildList(['||h.example/a^'], { args: [exact] }));
  const ignore = list.candidates('h.example/A');
  assert.deepEqual(ignore, ['h.example/a#']);
  assert.equal((await list.check('h.example/A', { ignore })).verdict, 'clean');
  assert.deepEqual((await list.check('h.example/a', { ignore })).feeds, ['a.txt']);
});

test('with the server down a hit is unconfirmed, and a miss is clean', async () => {
  const { site, list } = await connect();
  site.close();
  const [hit, miss] = await list.checkMany([
    hosts[0],
    hostNames('fine', 9).find((url) => !list.mayMatch(url)),
  ]);
  assert.equal(hit.verdict, 'unconfirmed');
  assert.match(hit.cause, /cannot get http:.*index/);
  assert.equal(miss.verdict, 'clean');
});

const faults = {
  'an error status': (response) => response.writeHead(500).end(),
  'a missing file': (response) => response.writeHead(404).end(),
  'an empty reply': (response) => response.end(),
  'a login page': (response) => response.end('<html>Sign in</html>'),
  'no reply': () => {},
  'a reply that drips': (response) => {
    const timer = setInterval(() => response.write('x'), 20);
    response.on('close', () => clearInterval(timer));
  },
  'a reply that never ends': (response) => {
    const write = () => response.write(Buffer.alloc(65536));
    response.on('drain', write);
    write();
  },
};

for (const [name, fault] of Object.entries(faults)) {
  test(`${name} gives unconfirmed, and the next try recovers`, async () => {
    const { site, list } = await connect({ timeoutMs: 2000 });
    site.intercept = ({ url }, response) =>
      url.startsWith('/buckets/') && (fault(response) || true);
    assert.equal((await list.check(hosts[0])).verdict, 'unconfirmed');
    site.intercept = undefined;
    assert.equal((await list.check(hosts[0])).verdict, 'listed');
  });
}

test('a fetch that ignores its signal cannot hold a check', async () => {
  const stuck = (url, init) =>
    url.includes('/indexes/') ? new Promise(() => {}) : fetch(url, init);
  const { list } = await connect({ timeoutMs: 2000, fetch: stuck });
  assert.match((await list.check(hosts[0])).cause, /timed out after 2000 ms/);
});

test('repeated failures back off, and retry overrides that', async () => {
  const { site, list, paths } = await connect();
  site.intercept = (_, response) => response.writeHead(503).end();
  for (const host of hosts.slice(0, 200))
    assert.equal((await list.check(host)).verdict, 'unconfirmed');
  assert.ok(paths().length <= 6);
  site.intercept = undefined;
  assert.equal((await list.check(hosts[0], { retry: true })).verdict, 'listed');
});

test('a client that is behind gets the verdicts of its version, and catches up when that is gone', async () => {
  const moving = buildList([...hosts, 'h.example', 'h.example/kit']);
  const site = await serveStatic(moving);
  const [patient, stranded] = [await open(site.link), await open(site.link)];
  const oldIndexes = readdirSync(join(moving, 'public/indexes'));
  mustRun(['remove', '--list', moving, 'h.example']);
  assert.equal((await patient.check('https://h.example/kit')).verdict, 'listed');

  for (const name of oldIndexes) rmSync(join(moving, 'public/indexes', name));
  const results = await stranded.checkMany(['https://h.example/kit', 'https://h.example/']);
  assert.deepEqual(
    results.map(({ entry, verdict }) => entry ?? verdict),
    ['h.example/kit', 'clean'],
  );
  assert.equal(stranded.info.version, listInfo(moving).version);
});

test('a connection that the server had just closed is tried again, once', async () => {
  for (const [closings, verdict] of [
    [1, 'listed'],
    [2, 'unconfirmed'],
  ]) {
    const { site, list } = await connect();
    site.intercept = (request) => site.requests.length <= closings && request.socket.destroy();
    assert.equal((await list.check(hosts[0])).verdict, verdict);
  }
});

test('explain shows the same probes as the command', async () => {
  const url = 'https://www.h.example/kit/x';
  const { steps, canonical, result } = await (await open(folder)).explain(url);
  assert.deepEqual([canonical, result.entry], [url, 'h.example/kit']);
  const { stdout } = run(['explain', '--list', folder, url]);
  assert.deepEqual(
    steps.map(({ kind }) => kind),
    ['host', 'marker', 'path'],
  );
  for (const { kind, expression, stages } of steps) {
    const probed = stages[0].bits
      .map(({ position, set }) => `${position}=${Number(set)}`)
      .join(' ');
    assert.match(
      stdout,
      new RegExp(`${kind} +${expression}: .*\\n +block ${stages[0].block}: ${probed}\\n`),
    );
  }
});

test('explain tells whether it asked the host', async () => {
  const sent = [];
  const { site, list } = await connect({
    fetch: (url, init) => sent.push(url) && fetch(url, init),
  });
  const asked = async (of, url) => {
    sent.length = 0;
    const { askedHost, steps } = await of.explain(url);
    assert.equal(
      steps.some((step) => step.askedHost),
      askedHost,
    );
    assert.equal(sent.length > 0, askedHost);
    return askedHost;
  };
  assert.equal(
    await asked(
      list,
      hostNames('fine', 9).find((url) => !list.mayMatch(url)),
    ),
    false,
  );
  assert.equal(await asked(await open(folder), hosts[0]), false);
  site.intercept = (_, response) => response.writeHead(500).end();
  assert.equal(await asked(list, hosts[0]), true);
  site.intercept = undefined;
  assert.equal(await asked(list, hosts[0]), true);
  assert.equal(await asked(list, hosts[0]), false);
});

test('a decoy that failed is asked for again, with its whole group, whichever is wanted', async () => {
  const { list: scout } = await connect();
  const hostIn = [];
  for (const host of hosts.slice(0, 300)) {
    hostIn[(await scout.explain(host)).steps.find(({ listed }) => listed).bucket] = host;
  }
  const index = readFileSync(
    join(folder, 'public/indexes', readdirSync(join(folder, 'public/indexes'))[0]),
  );
  const secondBucket = index.toString('hex', 8 + 16, 8 + 32);
  for (const next of [1, 2]) {
    let isFailing = true;
    const asked = [];
    // From memory, so that the decoys have ended by the next turn of the event loop.
    const fromFolder = async (url) => {
      const { pathname } = new URL(url);
      if (pathname.includes('buckets')) asked.push(pathname);
      if (isFailing && pathname.includes(secondBucket)) return new Response('', { status: 500 });
      return new Response(readFileSync(join(folder, 'public', pathname)));
    };
    const { list } = await connect({ fetch: fromFolder });
    assert.equal((await list.check(hostIn[0])).verdict, 'listed');
    await setImmediate();
    const group = asked.splice(0);
    isFailing = false;
    assert.equal((await list.check(hostIn[next])).verdict, 'listed');
    await setImmediate();
    assert.deepEqual([asked, asked.length], [group, 4]);
  }
});
