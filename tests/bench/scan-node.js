// Usage: node scan-node.js LIST MESSAGES. Prints rows for scan.js.
import { LinkifyIt } from 'linkify-it';
import { findUrls, open } from 'urlsieve';
import { readStrings } from './data.js';

const ROUNDS = 15;

const list = await open(process.argv[2]);
const messages = readStrings(process.argv[3]);
const linkify = new LinkifyIt();

const contenders = {
  async scan() {
    for (const message of messages) await list.scan(message);
  },
  find() {
    for (const message of messages) findUrls(message);
  },
  peer() {
    for (const message of messages) linkify.match(message);
  },
};

const best = { scan: Infinity, find: Infinity, peer: Infinity };
for (let round = 0; round < ROUNDS; round++) {
  for (const [name, run] of Object.entries(contenders)) {
    const start = performance.now();
    await run();
    best[name] = Math.min(best[name], ((performance.now() - start) * 1e6) / messages.length);
  }
}

const peer = { peer: best.peer, peerName: 'linkify-it' };
console.log(
  JSON.stringify([
    { name: 'await list.scan, a 300-byte message', ours: best.scan, ...peer, target: 3 },
    { name: 'findUrls, the same', ours: best.find, ...peer },
  ]),
);
