// Prints the time and memory of one opening, after its imports. Usage: node opening-node.js WHO PATH [LINK]
import { readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';

const URL_ASKED = 'https://www.fine.test/page';
const [who, path, link] = process.argv.slice(2);

const openers = {
  async urlsieve() {
    const { open } = await import('urlsieve');
    return async () => {
      const list = await open(link, { cacheDir: path });
      return [list, list.mayMatch(URL_ASKED)];
    };
  },
  // Its file is read beforehand, and so not counted.
  async ghostery() {
    const { FiltersEngine } = await import('@ghostery/adblocker');
    const { ghostery } = await import('./peers.js');
    const bytes = new Uint8Array(readFileSync(path));
    return () => ghostery(FiltersEngine.deserialize(bytes))(URL_ASKED);
  },
};

const openAndAsk = await openers[who]();
// Memory that the imports left is given back in the background.
gc();
await setTimeout(100);
const before = process.memoryUsage.rss();
const start = performance.now();
globalThis.kept = await openAndAsk();
const ms = performance.now() - start;
const megabytes = (process.memoryUsage.rss() - before) / 1e6;
console.log(JSON.stringify({ ms, megabytes }));
