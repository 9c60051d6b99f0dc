// One feed's trouble stops no other, and a hold ends when its cause does.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { checkUrls, listInfo, mustRun } from '../support/command.js';
import { hostNames, writeFeed } from '../support/lists.js';
import { build, knownSites, listedAmong, newList, standings } from './support.js';

const other = hostNames('other', 10);

test('a feed that turns into a popularity list is held, even if trusted, and its repair is taken', () => {
  const ranking = [...knownSites().slice(0, 1500), ...hostNames('ordinary', 20_000)];
  const args = ['--trusted'];
  const list = newList();
  build(list, { a: hostNames('a', 100) }, { args });
  const held = build(list, { a: ranking }, { args });
  assert.deepEqual([held.status, ...standings(held)], [1, 'held']);
  assert.match(held.stderr, /a: it looks like a popularity list/);
  assert.deepEqual(listedAmong(list, [...ranking.slice(1400, 1600), 'a-1.example']), [
    'a-1.example',
  ]);
  assert.equal(build(list, { a: hostNames('a', 101) }, { args }).status, 0);
  assert.deepEqual(standings(build(newList(), { a: ranking, other })), ['failed', 'ok']);
});

test('a feed that swelled for a while may return to its size, but not shrink at will', () => {
  const list = newList();
  for (const size of [100, 5000]) build(list, { a: hostNames('a', size) });
  assert.equal(build(list, { a: hostNames('a', 1000) }).status, 1);
  assert.equal(build(list, { a: hostNames('a', 105) }).report.entries, 105);
  assert.equal(build(list, { a: hostNames('a', 140) }).status, 0);
});

test('when the largest feed dies its entries expire, and the rest goes on', () => {
  const list = newList();
  build(list, { big: hostNames('big', 1000), other });
  const later = build(list, { big: null, other: [...other, 'new.example'] }, { clock: '+8d' });
  assert.deepEqual([later.status, later.report.entries], [1, 11]);
  const back = build(list, { big: hostNames('big', 300), other }, { clock: '+9d' });
  assert.deepEqual([back.status, back.report.entries], [0, 310]);
});

test('a feed that loses 40% at each build is held against its size over the past week', () => {
  const list = newList();
  const entries = [1000, 600, 360, 216].map(
    (size, day) => build(list, { a: hostNames('a', size) }, { clock: `+${day}d` }).report.entries,
  );
  assert.deepEqual(entries, [1000, 600, 600, 600]);
  assert.equal(build(list, { a: hostNames('a', 216) }, { clock: '+9d' }).report.entries, 216);
});

const table = (header, rows) => [header, ...rows.map((row) => row.join(','))];
const urls = (prefix) => hostNames(prefix, 200).map((host) => `https://${host}/kit`);
const rows = (prefix) => urls(prefix).map((url, i) => [i, url]);

test('a feed that turns ambiguous or too large is held alone', () => {
  const ambiguous = table(
    'Site,Link',
    urls('x').map((url, i) => [`site-${i}.example`, url]),
  );
  for (const trouble of [ambiguous, ['['.repeat(100)]]) {
    const list = newList();
    build(list, { a: hostNames('a', 200), other });
    const result = build(list, { a: trouble, other: [...other, 'new.example'] });
    assert.deepEqual([result.status, ...standings(result)], [1, 'held', 'ok']);
    assert.equal(result.report.entries, 211);
  }
});

test("a new plan is taken only if it keeps most of the feed's entries", () => {
  const list = newList();
  assert.match(build(list, { a: table('id,url', rows('a')) }).report.feeds[0].plan, /"url"/);
  const renamed = build(list, { a: table('id,ioc', rows('a')) });
  assert.deepEqual([renamed.status, renamed.report.feeds[0].newPlan], [0, true]);
  assert.match(renamed.stderr, /is now read as .*"ioc"/);

  const a = table('id,link', rows('b'));
  const replaced = build(list, { a });
  assert.deepEqual(standings(replaced), ['held']);
  assert.match(replaced.stderr, /keeps few of its entries.*--column "?link/);
  assert.equal(build(list, { a }, { args: ['--column', 'link'] }).report.added, 200);
});

test('a feed whose entries have not changed for a month is warned of, whatever its comments say', () => {
  const list = newList();
  const at = (date, lines) =>
    build(list, { a: [`# ${date}`, ...lines] }, { clock: `@${date} 12:00:00` });
  at('2026-01-05', other);
  assert.equal(at('2026-01-20', other).stderr, '');
  const quiet = at('2026-04-01', other.toReversed());
  assert.equal(quiet.status, 0);
  assert.match(quiet.stderr, /a has not changed since 2026-01-05/);
  assert.match(quiet.report.feeds[0].changedAt, /^2026-01-05/);
  assert.match(mustRun(['info', '--list', list]), /2026-01-05/);
  assert.match(
    at('2026-04-02', [...other, 'new.example']).report.feeds[0].changedAt,
    /^2026-04-02/,
  );
});

test('a popularity list that is cut or lost keeps its good copy, and an omitted list is named', () => {
  const list = newList();
  const feeds = { a: [...other, 'top-900.example'] };
  const protect = (count) => ['--protect', writeFeed('top.txt', hostNames('top', count))];
  build(list, feeds, { args: [...protect(1000), '--allow', writeFeed('ours.txt', [other[0]])] });
  const cut = build(list, feeds, { args: protect(100) });
  assert.match(cut.stderr, /top.txt shrank from 1000 hosts to 100.*last good copy/);
  assert.match(cut.stderr, /--allow ours.txt is not given/);
  assert.deepEqual(cut.report.droppedLists, ['--allow ours.txt']);
  assert.equal(build(list, feeds, { args: ['--protect', '/no/such/top.txt'] }).status, 0);
  assert.deepEqual(listedAmong(list, ['top-900.example']), []);
  assert.match(build(list, feeds).stderr, /--protect top.txt is not given/);
  assert.deepEqual(listedAmong(list, ['top-900.example']), ['top-900.example']);
});

test("an allow file's junk and block entries are reported, and allow nothing", () => {
  const list = newList();
  const allowing = (name, lines) =>
    build(list, { other }, { args: ['--allow', writeFeed(name, lines)] });
  const junk = allowing('ours.txt', [other[0], 'ask the team']);
  assert.match(junk.stderr, /ours.txt, line 2: "ask the team" allows nothing/);
  assert.match(allowing('ours.txt', []).stderr, /ours.txt is empty/);
  const both = allowing('wallet.json', [
    JSON.stringify({ whitelist: [other[0]], blacklist: other }),
  ]);
  assert.equal(both.report.entries, 9);
});

test('a feed given to --allow by mistake is refused', () => {
  const list = newList();
  build(list, { other });
  const result = build(list, { other }, { args: ['--allow', writeFeed('other', other)] });
  assert.deepEqual([result.status, listInfo(list).entries], [2, 10]);
});

for (const clock of ['+5y', '-5y']) {
  test(`one build with a clock at ${clock} loses no date, kept entry, held entry or decision`, () => {
    const list = newList();
    const args = ['--keep', '30d'];
    build(list, { a: ['gone.example'], other }, { args });
    mustRun(['add', '--list', list, '--for', '7d', 'added.example']);
    const feeds = { a: ['new.example'], other: null };
    const hosts = ['gone.example', 'new.example', 'added.example', other[0]];
    assert.match(build(list, feeds, { args, clock }).stderr, /the clock says/);
    build(list, feeds, { args });
    for (const { url, since } of checkUrls(list, hosts)) {
      assert.ok(Math.abs(Date.now() - Date.parse(since)) < 2 * 86_400_000, url);
    }
  });
}
