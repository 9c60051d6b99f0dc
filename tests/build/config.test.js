import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import {
  assertLists,
  assertRefused,
  assertVerdicts,
  build,
  soundFeed,
  writeFile,
} from '../feeds/support.js';
import { checkUrls, root, scratch } from '../support/command.js';

const names = ({ feeds }) => feeds.map(({ name }) => name);

test('a file sets up the list and its feeds, with paths from its own folder', () => {
  const folder = scratch();
  writeFile('Site,Link\nbank.example,one.example\nbank.example,big.example\n', 'team.csv', folder);
  writeFile('big.example\n', 'top.txt', folder);
  const name = 'a-name-that-is-longer-than-the-fifty-bytes-of-a-section';
  const lines = [
    '\ufeff[List]',
    '  Name = Our list ; shown to users',
    '  protect = top.txt',
    `  contact = https://lists.example/${'a'.repeat(200)}`,
    '  stale-after = 12 hours',
    '',
    `[feed ${name}]`,
    'location = "team.csv"',
    'column = Link # not the brand',
    'category = Scam',
    'credit = The team',
  ];
  const result = build(['--config', writeFile(lines.join('\r\n'), 'list.ini', folder)]);
  assert.equal(result.status, 0, result.stderr);
  assertVerdicts(result.list, ['bank.example', 'big.example'], 'clean');
  const [{ category, feeds }] = checkUrls(result.list, ['one.example']);
  assert.deepEqual([category, feeds], ['scam', [name]]);
  const manifest = readFileSync(join(result.list, 'public/manifest.json'), 'utf8');
  for (const text of [/Our list\\?"/, /a{200}/, /The team/]) assert.match(manifest, text);
});

const mistakes = {
  'an unknown key of the list': ['[list]\n\nnmae = x', /:3: unknown key "nmae"/],
  'an unknown key of a feed': ['[feed a]\nurl = x', /:2: unknown key "url"; a feed has location/],
  'an unknown section': ['[list]\n[feeds]', /:2: a section must be/],
  'a key outside any section': ['name = x', /:1: a key must stand under/],
  'a feed without a location': ['[feed a]\n[feed b]\nlocation = x', /:1: the feed "a" has no loc/],
  'a key given twice': ['[feed a]\nlocation = x\nlocation = y', /:3: location is given twice/],
  'a name given twice': ['[feed a]\nlocation = x\n[feed a]', /:3: two feeds are named "a"/],
  'a line that is no key': ['[list]\nhello', /:2: expected KEY = VALUE/],
  'an unknown category': ['[feed a]\ncategory = spam', /:2: category must be/],
  'a time without a unit': ['[list]\nstale-after = 2', /:2: stale-after must be a time/],
  'a rate with a comma': ['[list]\nfalse-hit-rate = 0,001', /:2: false-hit-rate must lie/],
  'an endless line': [`[list]\nname = ${'a'.repeat(9000)}`, /:2: the line is longer/],
};
for (const [name, [text, message]] of Object.entries(mistakes)) {
  test(`${name} is an error with file and line`, () => {
    const result = build(['--config', writeFile(text, 'list.ini')]);
    assertRefused(result, new RegExp(`list\\.ini${message.source}`));
  });
}

test('feeds are named by their base name, numbered when it is taken, or as NAME=FEED', () => {
  const [a, b, c] = ['a', 'b', 'c'].map((host) => writeFile(`${host}.example`, 'x=y.txt'));
  const result = build([a, b, `ours=${c}`]);
  assertLists(result, ['a.example', 'b.example', 'c.example']);
  assert.deepEqual(names(result), ['x=y.txt', 'x=y.txt-2', 'ours']);
  assertRefused(build([`manual=${a}`]), /"manual" is kept/);
});

test('default.ini is sound, its commented examples included, with local files as its feeds', () => {
  const text = readFileSync(join(root, 'filters/default.ini'), 'utf8')
    .replace(/^# (\[feed |\w+ = )/gm, '$1')
    .replace(/^(location) = .*/gm, `$1 = ${soundFeed()}`)
    .replace(/^(protect|suffixes) = .*/gm, `$1 = ${writeFile('big.example')}`);
  assert.doesNotMatch(text, /= https?:/);
  const result = build(['--config', writeFile(text)]);
  assert.equal(result.status, 0, result.stderr);
  assert.equal(result.feeds.length, 10);
});
