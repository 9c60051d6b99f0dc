// A month of unattended builds, with random mishaps.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { checkUrls, listInfo } from '../support/command.js';
import { hostNames, writeFeed } from '../support/lists.js';
import { seededRandom } from '../support/random.js';
import { build, knownSites, listedAmong, newList } from './support.js';

const known = knownSites().filter((_, i) => i % 20 === 0);
const popular = hostNames('popular', 400);
const ordinary = hostNames('ordinary', 500);
const neverListed = [...known.slice(0, 200), 'support.roku.com', ...popular, ...ordinary];

const mishaps = {
  down: () => null,
  empty: () => [],
  'error page': () => ['<!DOCTYPE html>', '<html><body>502 Bad Gateway</body></html>'],
  'popularity list': () => [...known, ...ordinary],
  ambiguous: (lines) => ['Site,Link', ...lines.map((line, i) => `${ordinary[i]},https://${line}`)],
  'too deep': () => ['['.repeat(100)],
  dwindling: (lines, days) => lines.slice(0, lines.length * 0.6 ** days),
  swollen: (lines) => [...lines, ...hostNames('swelling', 3000)],
};

function makeFeed(name, size, random) {
  let serial = 0;
  const entry = () => `${name}-${serial++}.example${random.next() < 0.3 ? '/kit' : ''}`;
  const feed = { name, lines: Array.from({ length: size }, entry), mishap: undefined, days: 0 };
  feed.advance = (mayFail) => {
    if (random.next() < 0.7) {
      const count = 1 + random.below(size / 20);
      feed.lines = [...feed.lines.slice(count), ...Array.from({ length: count }, entry)];
    }
    if (feed.mishap && (!mayFail || random.next() < 0.25)) feed.mishap = undefined;
    else if (feed.mishap) feed.days++;
    else if (mayFail && random.next() < 0.2) {
      Object.assign(feed, { mishap: random.pick(Object.keys(mishaps)), days: 1 });
    }
    const mistakes = [random.pick(known.slice(0, 200)), 'support.roku.com', popular[399]];
    const sound = feed.days % 2 ? feed.lines : [...feed.lines, ...mistakes];
    return feed.mishap ? mishaps[feed.mishap](feed.lines, feed.days) : sound;
  };
  return feed;
}

for (const seed of [1, 2, 3]) {
  test(`seed ${seed}: no known site is listed, no healthy feed waits, and the end is a fresh build's`, () => {
    const random = seededRandom(seed);
    const feeds = [
      makeFeed('large', 400, random),
      makeFeed('mid', 100, random),
      makeFeed('small', 20, random),
    ];
    const steady = makeFeed('steady', 20, random);
    const protect = (count) => ['--protect', writeFeed('top.txt', popular.slice(0, count))];
    const list = newList();
    const everNamed = new Set();
    let served;
    for (let day = 0; day <= 30; day++) {
      const mayFail = day > 0 && day < 30;
      served = Object.fromEntries(feeds.map((feed) => [feed.name, feed.advance(mayFail)]));
      served.steady = steady.advance(false);
      for (const line of Object.values(served).flat()) everNamed.add(line ?? '');
      const args = protect(mayFail && random.next() < 0.15 ? 100 : 400);
      if (mayFail && random.next() < 0.15) {
        build(list, served, { args, clock: random.pick(['+4y', '-4y']) });
      }
      const { status, stderr, report } = build(list, served, { args, clock: `+${day}d` });
      const when = `day ${day}: ${feeds.map(({ mishap }) => mishap)}\n${stderr}`;
      assert.notEqual(status, 2, when);
      const healthy = [...feeds, steady].filter(({ mishap }) => !mishap);
      for (const { name } of healthy) {
        assert.equal(report.feeds.find((feed) => feed.name === name).status, 'ok', when);
      }
      const expected = healthy.flatMap(({ lines }) => lines);
      assert.deepEqual(listedAmong(list, [...neverListed, ...expected]), expected, when);
    }
    const fresh = newList();
    build(fresh, served, { args: protect(400) });
    const urls = [...everNamed].filter((line) => /^[\w.-]+(\/kit)?$/.test(line));
    const undated = (folder) => checkUrls(folder, urls).map(({ since: _, ...result }) => result);
    assert.deepEqual(undated(list), undated(fresh));
    assert.equal(listInfo(list).entries, listInfo(fresh).entries);
  });
}
