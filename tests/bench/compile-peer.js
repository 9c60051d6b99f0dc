// Prints the ms that uBlock's engine takes to compile a feed's entries, already in memory as rules.
import { readStrings } from './data.js';
import { asRules, ublock } from './peers.js';

const rules = asRules(readStrings(process.argv[2]));
const start = performance.now();
await ublock(rules);
console.log(performance.now() - start);
