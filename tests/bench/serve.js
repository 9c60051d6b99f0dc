// What a request costs `urlsieve serve`, beside node:http sending the same bytes from memory.
// The server has one core and wrk another. The cost is the server's processor time, so it holds
// even when wrk is the slower of the two.
import { execFile, execFileSync, fork } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { scratch } from '../support/command.js';
import { seededRandom } from '../support/random.js';
import { startServer } from '../support/serve.js';

const ROUNDS = 4;

// The first and the last of the cores that this process may use.
const cores = readFileSync('/proc/self/status', 'utf8').match(/Cpus_allowed_list:(.*)/)[1];
const [serverCore, loadCore] = [cores.match(/\d+/)[0], cores.match(/\d+$/)[0]];

function processorMicroseconds(pid) {
  const threads = readdirSync(`/proc/${pid}/task`);
  const spent = (thread) =>
    Number.parseInt(readFileSync(`/proc/${pid}/task/${thread}/schedstat`), 10);
  return threads.reduce((sum, thread) => sum + spent(thread), 0) / 1000;
}

/** A wrk script that sends `requests`, each the arguments of wrk.format in Lua, in turn. */
function writeScript(requests) {
  const path = join(scratch(), 'load.lua');
  writeFileSync(
    path,
    `local requests, turn = {}, 0
     function init() requests = { ${requests.map((request) => `wrk.format(${request})`)} } end
     function request() turn = turn % #requests + 1; return requests[turn] end`,
  );
  return path;
}

async function costOfOneSecond({ url, pid }, script) {
  const before = processorMicroseconds(pid);
  const load = ['-c', loadCore, 'wrk', '-t1', '-c64', '-d1s', '-s', script, url];
  const { stdout } = await promisify(execFile)('taskset', load, { timeout: 10_000 });
  if (/Non-2xx|Socket errors/.test(stdout)) throw new Error(`requests failed:\n${stdout}`);
  return (processorMicroseconds(pid) - before) / Number(stdout.match(/(\d+) requests in/)[1]);
}

/** The best round of each server. They take turns, so that noise falls on all alike. */
async function costs(servers, requests) {
  const script = writeScript(requests);
  const best = servers.map(() => Number.POSITIVE_INFINITY);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [i, server] of servers.entries()) {
      best[i] = Math.min(best[i], await costOfOneSecond(server, script));
    }
  }
  return best;
}

const cleanUrls = (count, random) =>
  Array.from(
    { length: count },
    () => `https://www.${random.word(12)}.example/${random.word(20)}/${random.word(20)}?page=2`,
  );

function v4Request(urls) {
  const body = JSON.stringify({ threatInfo: { threatEntries: urls.map((url) => ({ url })) } });
  return `'POST', '/v4/threatMatches:find', nil, '${body}'`;
}

const v5Request = (urls) =>
  `'GET', '/v5/urls:search?${new URLSearchParams(urls.map((url) => ['urls', url]))}'`;

async function startPeer(origin, paths) {
  const child = fork(new URL('serve-peer.js', import.meta.url), { execArgv: [] });
  child.send({ origin, paths });
  const [url] = await once(child, 'message', { signal: AbortSignal.timeout(60_000) });
  return { url, pid: child.pid, stop: () => child.kill() };
}

export async function measure({ list }) {
  const buckets = readdirSync(join(list, 'public/buckets')).map((name) => `/buckets/${name}`);
  const random = seededRandom(1);
  const server = await startServer(list);
  const node = await startPeer(server.url, ['/', '/manifest.json', ...buckets]);
  const row = async (name, servers, requests, target) => {
    const [ours, peer] = await costs(servers, requests);
    const peerName = peer && 'node:http';
    return { group: 'serve', name, unit: 'µs', ours, peer, peerName, target };
  };
  const gets = (paths) => paths.map((path) => `'GET', '${path}'`);
  const lookups = (request, count) =>
    Array.from({ length: 50 }, () => request(cleanUrls(count, random)));
  try {
    for (const { pid } of [server, node]) execFileSync('taskset', ['-apc', serverCore, `${pid}`]);
    return [
      await row('a bucket', [server, node], gets(buckets), 2),
      await row('the manifest', [server, node], gets(['/manifest.json'])),
      await row("the list's page", [server, node], gets(['/'])),
      await row('Lookup, 1 clean URL', [server], lookups(v4Request, 1)),
      await row('Lookup, 500 clean URLs', [server], lookups(v4Request, 500)),
      await row('Lookup v5, 1 clean URL', [server], lookups(v5Request, 1)),
      await row('Lookup v5, 50 clean URLs', [server], lookups(v5Request, 50)),
    ];
  } finally {
    node.stop();
    await server.stop();
  }
}
