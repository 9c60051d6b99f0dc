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

export async function measure({ list, entries }) {
  const size = entries.length;
  const cacheDir = scratch();
  const server = await startServer(list);
  const { info } = await open(server.link, { cacheDir, autoUpdate: false });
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
  ].map((row) => ({ group: 'opening from a cache', ...row }));
}
