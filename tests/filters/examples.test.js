// Runs examples/ and the code in docs/filters.md.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { BloomFilter } from 'urlsieve';
import { root, scratch } from '../support/command.js';
import { compile, output } from '../support/library.js';

const WORD_LIST = '/usr/share/dict/american-english';
const node = (args, input) => output(process.execPath, args, { input });

function codeBlocks(language) {
  const page = readFileSync(join(root, 'docs/filters.md'), 'utf8');
  const blocks = [...page.matchAll(/^```(\w+)\n(.*?)^```/gms)].filter((m) => m[1] === language);
  assert.notEqual(blocks.length, 0);
  return blocks.map((match) => match[2]);
}

test('the JavaScript in the manual gives the values in its comments', () => {
  for (const block of codeBlocks('js')) {
    const checked = block.replace(/^(.*); +\/\/ (true|false|\d+)\b.*$/gm, 'assert.equal($1, $2);');
    assert.notEqual(checked, block);
    node(['--input-type=module'], `import assert from 'node:assert/strict';\n${checked}`);
  }
});

test('the C in the manual prints what its comments say', () => {
  for (const block of codeBlocks('c')) {
    const source = join(scratch(), 'example.c');
    writeFileSync(source, block);
    assert.equal(output(compile(source)), `${block.match(/\/\/ prints (.*)/)[1]}\n`);
  }
});

test('the spell checker reports misspelt words only', () => {
  const essay = "The spider didn't recieve teh page from Paris, or from paris. Café au lait?";
  const report = node(['examples/spell-check.js', WORD_LIST], essay);
  assert.deepEqual(report.trim().split('\n'), ['recieve', 'teh', 'paris', 'au', 'lait']);
});

test('anagrams and case variants of real words collide no more than chance allows', () => {
  const words = new Set(readFileSync(WORD_LIST, 'utf8').trim().split('\n'));
  const dictionary = new BloomFilter({ capacity: words.size, errorRate: 0.01 });
  dictionary.addMany(words);
  assert.ok(dictionary.hasMany(words).every(Boolean));
  const variants = {
    reversed: (word) => [...word].reverse().join(''),
    sorted: (word) => [...word].sort().join(''),
    swapped: (word) => word.replace(/^(.)(.)/, '$2$1'),
    upper: (word) => word.toUpperCase(),
    capitalised: (word) => word[0].toUpperCase() + word.slice(1),
  };
  for (const [name, vary] of Object.entries(variants)) {
    const absent = [...new Set([...words].map(vary))].filter((word) => !words.has(word));
    const hits = dictionary.hasMany(absent).reduce((sum, hit) => sum + hit, 0);
    const chance = 0.01 * absent.length;
    assert.ok(hits < chance + 4 * Math.sqrt(chance), `${name}: ${hits} of ${absent.length}`);
  }
});

test('the recommender skips what was read, until it is marked unread', () => {
  assert.equal(
    node(['examples/recommender.js']),
    'story-1000 story-1001 story-1002\nstory-7 story-1000 story-1001\n',
  );
});

test('the visited set lasts from run to run, linked statically', () => {
  const program = compile('examples/visited.c', { isStatic: true });
  const file = join(scratch(), 'visited');
  assert.equal(output(program, [file], { input: 'a\nb\na\n' }), 'a\nb\n');
  assert.equal(output(program, [file], { input: 'b\nc' }), 'c\n');
  writeFileSync(file, readFileSync(file).subarray(0, 5000));
  assert.match(spawnSync(program, [file]).stderr.toString(), /torn and must be rebuilt/);
});
