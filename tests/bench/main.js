// `make bench`. Usage: node main.js [PART]... [SIZE]... [--docs]
//
// Each part's `measure` gives rows { group, name, unit, ours } with either a `peer`, its
// `peerName` and perhaps the `target` for peer / ours, or a `limit` or `floor` for ours.
import { join } from 'node:path';
import { mustRun, scratch } from '../support/command.js';
import { hasShared } from '../support/shared-data.js';
import { entriesOf, writeLines } from './data.js';
import { describe, TARGET_SIZE, writeDocs } from './report.js';

const SIZES = [1000, 100_000, TARGET_SIZE, 10_000_000];
const PARTS = [
  'checks',
  'command',
  'scan',
  'opening',
  'size',
  'filters',
  'serve',
  'extension',
  'widening',
];
const AT_ONE_SIZE = ['serve', 'extension', 'widening'];

const words = process.argv.slice(2);
const chosen = (all) => {
  const some = all.filter((item) => words.includes(`${item}`));
  return some.length ? some : all;
};
const unknown = words.find((word) => ![...SIZES.map(String), ...PARTS, '--docs'].includes(word));
if (unknown) throw new Error(`${unknown} is none of ${[...PARTS, ...SIZES].join(', ')}`);
if (!hasShared) console.log('../shared is not here, so all data is generated');

const rows = [];
for (const size of chosen(SIZES)) {
  const entries = entriesOf(size);
  const feed = writeLines('feed.txt', entries);
  const list = join(scratch(), 'list');
  mustRun(['build', feed, '--list', list]);
  console.log(`\n${size.toLocaleString('en')} entries`);
  for (const part of chosen(PARTS)) {
    if (size !== TARGET_SIZE && AT_ONE_SIZE.includes(part)) continue;
    const { measure } = await import(`./${part}.js`);
    for (const row of await measure({ list, feed, entries, size })) {
      rows.push({ ...row, size });
      console.log(describe(rows.at(-1)));
    }
  }
}
if (words.includes('--docs')) writeDocs(rows);
