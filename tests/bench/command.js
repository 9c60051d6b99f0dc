// The command, start-up included: check beside grep, build beside uBlock's engine, and add.
import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { binary, mustRun, scratch } from '../support/command.js';
import { hostNames, publicFiles } from '../support/lists.js';
import { urlKinds, writeLines } from './data.js';
import { bestOf, outputOfScript, timeCommand } from './programs.js';

const MOST_FOR_PEERS = 1_000_000;

const BUILDS_IN_A_DAY = 96;

/** Each turn takes 200 of its 2,000 entries out and puts 200 in. */
const smallFeed = (turn) => writeLines('small.txt', hostNames('small', 2000, 200 * turn));

function timeBuilds(feed, rounds) {
  const list = join(scratch(), 'list');
  const buildArguments = (turn) => ['build', feed, smallFeed(turn), '--list', list];
  const build = (turn) => timeCommand([binary, ...buildArguments(turn)]);
  const first = bestOf(rounds, () => {
    rmSync(list, { recursive: true, force: true });
    return build(0);
  });
  const again = bestOf(5, () => build(0));
  const add = bestOf(5, (round) =>
    timeCommand([binary, 'add', '--list', list, `https://added-${round}.example/login`]),
  );
  const changed = bestOf(5, (round) => build(1 + round));
  for (let turn = 6; turn <= BUILDS_IN_A_DAY; turn++) {
    mustRun(buildArguments(turn), { clock: `+${15 * turn}m` });
  }
  const sizes = publicFiles(list).map((name) => statSync(join(list, 'public', name)).blocks * 512);
  rmSync(list, { recursive: true });
  return { first, again, add, changed, publicBytes: sizes.reduce((a, b) => a + b) };
}

export function measure({ list, feed, entries, size }) {
  const hasPeers = size <= MOST_FOR_PEERS;
  const input = writeLines('urls', Array(10).fill(urlKinds(entries).ordinary).flat());
  const time = (rounds, ...command) =>
    bestOf(rounds, () => timeCommand(command, { input, statuses: [1, 0] })).ms;
  const { first, again, add, changed, publicBytes } = timeBuilds(feed, hasPeers ? 3 : 1);
  const besideFirst = { peer: first.ms, peerName: 'a first build' };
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
        target: 5,
      }),
    },
    { name: 'build, peak memory', unit: 'MB', ours: first.megabytes, limit: 300 },
    { name: 'build again, unchanged', ours: again.ms, ...besideFirst, target: 8 },
    { name: 'build again, a small feed changed', ours: changed.ms, ...besideFirst, target: 8 },
    { name: 'add', ours: add.ms, ...besideFirst, target: hasPeers ? 10 : 30 },
    { name: 'public/ after a day of 96 builds', unit: 'MB', ours: publicBytes / 1e6, limit: 300 },
  ];
  return rows.map((row) => ({ group: 'the command', unit: 'ms', ...row }));
}
