// Whole URL checks: from Node beside the peers, and from C beside the floor.
import { urlKinds, writeLines } from './data.js';
import { make, output, outputOfScript } from './programs.js';

// The ad blockers need minutes and gigabytes beyond this.
const MOST_FOR_AD_BLOCKERS = 1_000_000;

/** Links that are followed, which the peers do not do. */
function indirectKinds({ ordinary }) {
  const urls = ordinary.slice(0, ordinary.length / 10);
  // A version 0 id ends in 44 digits of base 58.
  const idOf = (i) => `Qm${`${i}`.replaceAll('0', 'o').padStart(44, 'T')}`;
  return {
    wrapped: urls.map(
      (url) => `https://eur01.safelinks.protection.outlook.com/?url=${encodeURIComponent(url)}&d=1`,
    ),
    // The bench wants some hits of each kind.
    IPFS: urls.map((url, i) => (i % 100 ? `https://gateway.example/ipfs/${idOf(i)}/a.html` : url)),
  };
}

export function measure({ list, feed, entries, size }) {
  const kinds = urlKinds(entries);
  const files = Object.fromEntries(
    Object.entries({ ...kinds, ...indirectKinds(kinds) }).map(([kind, urls]) => [
      kind,
      writeLines('urls', urls),
    ]),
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
