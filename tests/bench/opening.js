// From a cache on disk to the first answer, each time in a new process, beside Ghostery's engine.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { open } from 'urlsieve';
import { scratch } from '../support/command.js';
import { startServer } from '../support/serve.js';
import { asRules, ghosteryEngine } from './peers.js';
import { bestOf, outputOfScript } from './programs.js';

const ROUNDS = 9;
const MOST_FOR_PEER = 1_000_000;

function timePeer(entries) {
  const file = join(scratch(), 'engine');
  writeFileSync(file, ghosteryEngine(asRules(entries)).serialize());
  return bestOf(ROUNDS, () => outputOfScript('opening-node.js', 'ghostery', file)).ms;
}

async function timeComplete(link, cacheDir) {
  const options = { cacheDir, autoUpdate: false, complete: true };
  await open(link, options);
  const start = performance.now();
  await open(link, options);
  return performance.now() - start;
}

export async function measure({ list, entries, size }) {
  const cacheDir = scratch();
  const server = await startServer(list);
  const { info } = await open(server.link, { cacheDir, autoUpdate: false });
  const complete = await timeComplete(server.link, cacheDir);
  await server.stop();
  const ours = bestOf(ROUNDS, () =>
    outputOfScript('opening-node.js', 'urlsieve', cacheDir, server.link),
  );
  const peer = size <= MOST_FOR_PEER && {
    peer: timePeer(entries),
    peerName: 'Ghostery',
    target: 5,
  };
  const limit = (1.5 * info.filterBytes) / 1e6 + 2;
  return [
    { name: 'open to first answer', unit: 'ms', ours: ours.ms, ...peer },
    { name: 'growth of the process', unit: 'MB', ours: ours.megabytes, limit },
    { name: 'open, complete', unit: 'ms', ours: complete },
  ].map((row) => ({ group: 'opening from a cache', ...row }));
}
