// Whole URL checks: from Node beside the peers, and from C beside the floor.
import { urlKinds, writeLines } from './data.js';
import { make, output, outputOfScript } from './programs.js';

// The ad blockers need minutes and gigabytes beyond this.
const MOST_FOR_AD_BLOCKERS = 1_000_000;

export function measure({ list, feed, entries }) {
  const size = entries.length;
  const files = Object.fromEntries(
    Object.entries(urlKinds(entries)).map(([kind, urls]) => [kind, writeLines('urls', urls)]),
  );
  const peers = size <= MOST_FOR_AD_BLOCKERS ? 'all' : 'map';
  const fromNode = outputOfScript('checks-node.js', list, feed, JSON.stringify(files), peers);
  const program = make('build/tests/bench/checks');
  const fromC = Object.entries(files).map(([kind, file]) => {
    const [ours, peer] = output(program, list, file).split(' ').map(Number);
    const floor = kind === 'ordinary' && { peer, peerName: 'the floor', target: 0.5 };
    return { group: 'URLs from C', name: `may_match, ${kind}`, ours, ...floor };
  });
  return [...fromNode.map((row) => ({ group: 'URLs from Node', ...row })), ...fromC].map((row) => ({
    unit: 'ns',
    ...row,
  }));
}
