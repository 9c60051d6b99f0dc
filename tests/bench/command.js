// The command, start-up included: check beside grep, build beside uBlock's engine, and add.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { binary, scratch } from '../support/command.js';
import { urlKinds, writeLines } from './data.js';
import { bestOf, outputOfScript, timeCommand } from './programs.js';

const MOST_FOR_PEERS = 1_000_000;

function timeBuilds(feed, rounds) {
  const list = join(scratch(), 'list');
  const build = () => timeCommand([binary, 'build', feed, '--list', list]);
  const first = bestOf(rounds, () => {
    rmSync(list, { recursive: true, force: true });
    return build();
  });
  const again = bestOf(rounds, build);
  const add = bestOf(rounds, (round) =>
    timeCommand([binary, 'add', '--list', list, `https://added-${round}.example/login`]),
  );
  rmSync(list, { recursive: true });
  return { first, again, add };
}

export function measure({ list, feed, entries }) {
  const size = entries.length;
  const hasPeers = size <= MOST_FOR_PEERS;
  const input = writeLines('urls', Array(10).fill(urlKinds(entries).ordinary).flat());
  const time = (rounds, ...command) =>
    bestOf(rounds, () => timeCommand(command, { input, statuses: [1, 0] })).ms;
  const { first, again, add } = timeBuilds(feed, hasPeers ? 3 : 1);
  const rows = [
    {
      name: 'check -, a million lines',
      ours: time(5, binary, 'check', '--list', list, '-'),
      ...(hasPeers && { peer: time(2, 'grep', '-Ff', feed), peerName: 'grep -Ff', target: 10 }),
    },
    { name: 'check, one URL', ours: time(9, binary, 'check', '--list', list, 'fine.test') },
    {
      name: 'build',
      ours: first.ms,
      ...(hasPeers && {
        peer: outputOfScript('compile-peer.js', feed),
        peerName: 'uBlock',
        target: 4,
      }),
    },
    { name: 'build, peak memory', unit: 'MB', ours: first.megabytes, limit: 300 },
    { name: 'build again, unchanged', ours: again.ms },
    { name: 'add', ours: add.ms, peer: first.ms, peerName: 'build', target: 3 },
  ];
  return rows.map((row) => ({ group: 'the command', unit: 'ms', ...row }));
}
