import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import { checkUrls } from '../support/command.js';
import * as samples from './samples.js';
import {
  assertBroken,
  assertLists,
  assertRefused,
  assertVerdicts,
  build,
  fixture,
  leftOut,
  soundFeed,
  writeFile,
} from './support.js';

const folders = { feeds: 'feeds/feeds.json', misread: 'misread.json' };
for (const [folder, expected] of Object.entries(folders)) {
  describe(`the files in fixtures/${folder}`, () => {
    const cases = JSON.parse(readFileSync(fixture(`../${expected}`)));
    for (const [name, { listed, clean }] of Object.entries(cases)) {
      test(name, () => {
        const { status, stderr, list } = build([fixture(`../${folder}/${name}`)]);
        assert.equal(status, 0, stderr);
        assertVerdicts(list, listed, 'listed');
        assertVerdicts(list, clean, 'clean');
      });
    }
  });
}

for (const [kind, group] of Object.entries(samples)) {
  describe(kind, () => {
    for (const [name, sample] of Object.entries(group)) {
      const { feed, args = [], lists, skips, refuses, breaks } = sample;
      test(name, () => {
        const result = build([writeFile(feed, sample.name), ...(breaks ? [soundFeed()] : args)]);
        if (skips) assert.match(leftOut(result), skips);
        if (lists) assertLists(result, lists);
        else if (refuses) assertRefused(result, refuses);
        else {
          assertBroken(result, breaks);
          assertVerdicts(result.list, ['good.example', 'https://one.example/a'], 'clean');
        }
      });
    }
  });
}

function findings(args, urls) {
  const { list, status, stderr } = build(args);
  assert.equal(status, 0, stderr);
  return checkUrls(list, urls);
}

test("a category is the entry's own, else the option's, the title's or the name's", () => {
  const categories = (...args) =>
    findings(args, ['one.example', 'two.example']).map(({ category }) => category);
  const table = writeFile('domain,tags\none.example,#C2\ntwo.example,\n', 'scams.csv');
  assert.deepEqual(categories(table), ['malware', 'scam']);
  assert.deepEqual(categories(table, '--category', 'phishing'), ['malware', 'phishing']);
  const titled = writeFile('! Title: Phishing hosts\none.example\ntwo.example\n', 'malware.txt');
  assert.deepEqual(categories(titled), ['phishing', 'phishing']);
});

test('dates are read in any usual form, and left out when they could go either way', () => {
  const dates = [
    '2021-03-14',
    '2021/03/14 10:25:00',
    '14.03.2021',
    '3/14/2021 9:00 PM',
    '14/03/21',
    '14 Mar 2021',
    'March 14, 2021',
    '2021-03-15T01:00:00.5+09:00',
    '1615712400',
    '1615712400000',
    '44269',
    '44269,5',
    '03/04/2021',
  ];
  const hosts = dates.map((_, i) => `h${i}.example`);
  const rows = dates.map((date, i) => `${hosts[i]};${date}\n`).join('');
  const found = findings([writeFile(`host;first seen\n${rows}`)], hosts).map(({ since }) => since);
  assert.doesNotMatch(found.pop(), /^2021/);
  assert.deepEqual(new Set(found), new Set(['2021-03-14']));
});

test("a column's other dates settle an ambiguous one, and else the build says so", () => {
  const table = (...dates) =>
    writeFile(`host,date\n${dates.map((date, i) => `h${i}.example,${date}\n`).join('')}`);
  const since = (...dates) => findings([table(...dates)], ['h0.example'])[0].since;
  assert.equal(since('03/04/2021', '14/04/2021'), '2021-04-03');
  assert.equal(since('03/04/2021', '04/14/2021'), '2021-03-04');
  assert.match(build([table('03/04/2021')]).stderr, /:2: 03\/04\/2021 could be either of two days/);
  assert.equal(build([table('14/04/2021')]).stderr, '');
});

test('a URL in another encoding is reported, since it would never match', () => {
  const { feed } = build([writeFile(Buffer.from('one.example/größe\ntwo.example', 'latin1'))]);
  assert.equal(feed.accepted, 1);
  assert.match(feed.examples.skipped[0].reason, /not UTF-8/);
});

test('the report names the column that was read', () => {
  assert.equal(build([fixture('phishtank.csv')]).feed.columns, '"url"');
  assert.equal(build([fixture('headerless.csv')]).feed.columns, 'column 4');
});

test('examples carry the line that they stand on', () => {
  const lineOfJunk = (feed) => build([writeFile(feed)]).feed.examples.junk[0].line;
  assert.equal(lineOfJunk('# a\r\n\r\none.example\r\njunk\r\n'), 4);
  assert.equal(lineOfJunk('url,note\none.example,"a\nb"\n\njunk,c\n'), 5);
  assert.equal(lineOfJunk('// a\n[\n"one.example",\n\n"junk"\n]'), 5);
  assert.equal(lineOfJunk(`${'one.example\n'.repeat(200000)}junk`), 200001);
  assert.equal(lineOfJunk(`[${'"one.example",\n'.repeat(200000)}"junk"]`), 200001);
});

describe('popularity lists', () => {
  const lists = {
    Tranco: '1,big.example\r\n2,other.example\r\n',
    CrUX: 'origin,rank\nhttps://big.example,1000\nhttps://other.example,1000\n',
    Majestic: 'GlobalRank,Domain,TLD,IDN_Domain\n1,big.example,example,big.example\n',
    'a MISP warning list': '{"description":"Top sites","list":[".big.example"],"type":"hostname"}',
    'plain lines': '# ours\nbig.example\n',
    'adblock exceptions': '@@||big.example^\n',
  };
  for (const [name, sites] of Object.entries(lists)) {
    test(name, () => {
      const { list } = build([
        writeFile('big.example\none.example'),
        '--protect',
        writeFile(sites),
      ]);
      assertVerdicts(list, ['big.example'], 'clean');
      assertVerdicts(list, ['one.example'], 'listed');
    });
  }
});

test('a Public Suffix List is read as published, and another file is refused', () => {
  const feed = writeFile('pages.example\na.wild.example\nwww.wild.example\n');
  const rules = '// comment\n\npages.example note\n*.wild.example\n!www.wild.example\n';
  const { list } = build([feed, '--suffixes', writeFile(rules)]);
  assertVerdicts(list, ['pages.example', 'a.wild.example'], 'clean');
  assertVerdicts(list, ['www.wild.example'], 'listed');
  assertRefused(build([feed, '--suffixes', writeFile('\n<html>')]), /:2: this is not a rule/);
});
