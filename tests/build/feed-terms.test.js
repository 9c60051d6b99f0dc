// What a feed can say of its own entries: how long they last, and which it takes back.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { hostNames, publicFiles } from '../support/lists.js';
import { build, daysAgo, listedAmong, newList, standings } from './support.js';

test('`keep` retains an entry that long after it was last seen, however the feed shrinks', () => {
  const list = newList();
  const at = (clock, a) => build(list, { a }, { args: ['--keep', '10d'], clock });
  at('+0d', hostNames('a', 100));
  at('+5d', hostNames('a', 100));
  assert.deepEqual(standings(at('+6d', [])), ['ok']);
  assert.equal(at('+14d', ['b.example']).report.entries, 101);
  assert.equal(at('+16d', ['b.example']).report.entries, 1);
});

test('an entry that the feed revokes is not kept', () => {
  const list = newList();
  const rows = (...lines) => ({ a: ['url,status', 'https://c.example/,malicious', ...lines] });
  const args = ['--keep', '30d'];
  build(list, rows('https://a.example/,malicious', 'https://b.example/,malicious'), { args });
  build(list, rows('https://a.example/,false positive'), { args });
  assert.deepEqual(listedAmong(list, ['a.example', 'b.example']), ['b.example']);
});

test('`max-age` drops entries by their own date, also while the feed does not change', () => {
  const list = newList();
  const a = [
    'url,date',
    ...[1, 5, 6, 9].map((days) => `https://d${days}.example/,${daysAgo(days)}`),
  ];
  const at = (clock) => build(list, { a }, { args: ['--max-age', '7d'], clock }).report;
  const first = at('+0d');
  assert.deepEqual(
    [first.entries, first.feeds[0].examples.skipped[0].reason],
    [3, 'older than max-age'],
  );
  assert.equal(at('+3d').entries, 1);
  assert.equal(at('+7d').entries, 0);
});

test("a feed's own exception cancels its entry, and no other feed's", () => {
  const list = newList();
  const blocked = ['one.example', 'two.example', 'three.example', 'zebra.com'];
  const cancelled = ['one.example', 'two.example', 'zebra.com', 'never.example'];
  const a = [...blocked.map((host) => `||${host}^`), ...cancelled.map((host) => `@@||${host}^`)];
  const [feed] = build(list, { a, b: ['two.example'] }).report.feeds;
  assert.deepEqual(listedAmong(list, blocked), ['two.example', 'three.example']);
  assert.deepEqual([feed.accepted, feed.doubted, feed.read], [1, 0, 8]);
});

test('TLP:RED is skipped and counted, and TLP:AMBER is never readable, widened or not', () => {
  const attribute = (tlp) => ({
    type: 'url',
    value: `https://www.${tlp}-host.example/`,
    to_ids: true,
    timestamp: `${Math.floor(Date.now() / 1000) - 60}`,
    Tag: [{ name: `tlp:${tlp}` }],
  });
  const a = [JSON.stringify({ Event: { Attribute: ['red', 'amber', 'clear'].map(attribute) } })];
  const list = newList();
  assert.equal(build(list, { a }, { args: ['--widen'] }).report.feeds[0].skipped, 1);
  const hosts = ['red-host.example', 'amber-host.example', 'clear-host.example'];
  assert.deepEqual(listedAmong(list, hosts), hosts.slice(1));
  const published = publicFiles(list).map((name) => {
    const bytes = readFileSync(join(list, 'public', name));
    return name.endsWith('.gz') ? gunzipSync(bytes) : bytes;
  });
  assert.deepEqual(
    hosts.filter((host) => published.some((bytes) => bytes.includes(host))),
    ['clear-host.example'],
  );
});
