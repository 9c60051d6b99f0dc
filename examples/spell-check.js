// Prints the words on standard input that are not in a word list.
// Usage: node examples/spell-check.js /usr/share/dict/american-english <essay.txt
import { readFileSync } from 'node:fs';
import { BloomFilter } from 'urlsieve';

const known = readFileSync(process.argv[2], 'utf8').trim().split('\n');
const dictionary = new BloomFilter({ capacity: known.length, errorRate: 0.001 });
dictionary.addMany(known);

for (const [word] of readFileSync(0, 'utf8').matchAll(/\p{L}+('\p{L}+)?/gu)) {
  if (!dictionary.has(word) && !dictionary.has(word.toLowerCase())) console.log(word);
}
