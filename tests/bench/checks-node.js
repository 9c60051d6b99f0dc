// Times checks from Node beside the peers, and prints the rows as JSON.
// Usage: node checks-node.js LIST FEED KINDS PEERS, where KINDS is JSON of {name: file of URLs}.
import { open } from 'urlsieve';
import { copyAll, readStrings } from './data.js';
import { asRules, ghostery, ghosteryEngine, tunedMap, ublock } from './peers.js';

const ROUNDS = 6;

const [folder, feed, kinds, peerNames] = process.argv.slice(2);
const entries = readStrings(feed);
const list = await open(folder);
const mapHas = tunedMap(entries);
const rules = peerNames === 'all' && asRules(entries);
const ublockHas = rules && (await ublock(rules));
const ghosteryHas = rules && ghostery(ghosteryEngine(rules));

// Each loop is written out, so that its call has one target, as it would in a program.
const loops = {
  mayMatch(urls, hits = 0) {
    for (const url of urls) if (list.mayMatch(url)) hits++;
    return hits;
  },
  map(urls, hits = 0) {
    for (const url of urls) if (mapHas(url)) hits++;
    return hits;
  },
  copy: copyAll,
  mayMatchMany: (urls) => list.mayMatchMany(urls),
  async check(urls, hits = 0) {
    for (const url of urls) if ((await list.check(url)).verdict === 'listed') hits++;
    return hits;
  },
  checkMany: (urls) => list.checkMany(urls),
  ublock: (urls) => urls.filter(ublockHas).length,
  ghostery: (urls) => urls.filter(ghosteryHas).length,
};

/** The best round of each, in ns a URL. They take turns, so that noise falls on all alike. */
async function time(names, urls, rounds = ROUNDS) {
  const best = {};
  for (let round = 0; round < rounds; round++) {
    // Twice in a row, so that each is also timed with its own data in the processor's cache.
    for (const name of names.flatMap((name) => [name, name])) {
      const start = performance.now();
      await loops[name](urls);
      const cost = ((performance.now() - start) * 1e6) / urls.length;
      best[name] = Math.min(best[name] ?? cost, cost);
    }
  }
  return best;
}

const rows = [];
const row = (name, ours, peer, peerName, target) =>
  rows.push({ name, ours, peer, peerName, target });
for (const [kind, file] of Object.entries(JSON.parse(kinds))) {
  const urls = readStrings(file).filter((url) => URL.canParse(url));
  const missed = urls.find((url) => mapHas(url) && !list.mayMatch(url));
  if (missed) throw new Error(`only the peer matches ${missed}`);
  if (kind === 'wrapped' || kind === 'IPFS') {
    row(`mayMatch, ${kind}`, (await time(['mayMatch'], urls)).mayMatch);
    continue;
  }
  if (kind !== 'ordinary') {
    const best = await time(['mayMatch', 'map'], urls);
    row(`mayMatch, ${kind}`, best.mayMatch, best.map, 'tuned Map', 2);
    if (kind === 'listed') row('await check, listed', (await time(['check'], urls, 2)).check);
    continue;
  }
  const best = await time(['mayMatch', 'map', 'mayMatchMany', 'check', 'checkMany', 'copy'], urls);
  const misses = await time(
    ['check', 'map'],
    urls.filter((url) => !list.mayMatch(url)),
  );
  row('mayMatch, ordinary', best.mayMatch, best.map, 'tuned Map', 5);
  if (rules) {
    const slow = await time(['ublock', 'ghostery'], urls, 2);
    row('mayMatch, ordinary', best.mayMatch, slow.ublock, 'uBlock', 16);
    row('mayMatch, ordinary', best.mayMatch, slow.ghostery, 'Ghostery');
  }
  row('copying the URL in, alone', best.copy);
  row('mayMatchMany', best.mayMatchMany, best.mayMatch, 'mayMatch', 1.3);
  row('await check', best.check, best.map, 'tuned Map', 3.5);
  row('await check, misses only', misses.check, misses.map, 'tuned Map');
  row('checkMany', best.checkMany, best.map, 'tuned Map');
}

// Each repeats what one part of the parser works on, under a host that has path entries.
const host = entries.find((entry) => entry.includes('/')).split('/')[0];
const padded = (length) => {
  const fill = (part) => part.repeat(length / part.length - 300);
  const tails = ['a/', '%25', '../', '%C3%A9', '?a&amp;'].map((part) => `${host}/${fill(part)}`);
  return [...tails, `${fill('a.')}${host}`].map((url) => `http://${url}`);
};
const perKiB = async (length) =>
  ((await time(['mayMatch'], padded(length))).mayMatch * 1024) / length;
row('mayMatch, a KiB of a 2 MiB URL', await perKiB(2 ** 21), await perKiB(2 ** 16), 'of 64 KiB');
console.log(JSON.stringify(rows));
