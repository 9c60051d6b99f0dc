// `add`, `remove`, `forget` and `decisions`.
import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import {
  buildList,
  checkUrls,
  listInfo,
  mustRun,
  run,
  scratch,
  verdicts,
} from '../support/command.js';
import { hostNames, publicFiles } from '../support/lists.js';

const decide = (verb, list, ...args) => run([verb, '--list', list, ...args]);

test('decisions take effect at once and outlast builds, until they are reversed', () => {
  const feed = ['a.example', 'b.example', 'c.example'];
  const list = buildList(feed);
  decide('add', list, '--category', 'scam', 'hxxps://new[.]example/pay');
  decide('remove', list, 'https://a.example/', 'later.example');
  const urls = ['new.example/pay', 'a.example', 'later.example'];
  assert.deepEqual(verdicts(list, urls), ['listed', 'clean', 'clean']);
  buildList([...feed, 'later.example'], { list });
  assert.deepEqual(verdicts(list, urls), ['listed', 'clean', 'clean']);
  const [{ category, feeds }] = checkUrls(list, urls);
  assert.deepEqual([category, feeds], ['scam', ['manual']]);
  assert.match(run(['explain', '--list', list, 'a.example']).stdout, /a.example was delisted/);

  decide('remove', list, 'new.example/pay');
  decide('add', list, 'a.example');
  assert.deepEqual(verdicts(list, urls), ['clean', 'listed', 'clean']);
});

test('one add writes a handful of files', () => {
  const list = buildList(hostNames('bad', 30_000));
  const before = new Set(publicFiles(list));
  mustRun(['add', '--list', list, 'new.example']);
  const written = publicFiles(list).filter((name) => !before.has(name));
  assert.deepEqual(
    written.map((name) => name.split('/')[0]),
    ['buckets', 'deltas', 'deltas', 'filters', 'hosts', 'hosts', 'indexes'],
  );
});

test('a protected host needs --force, and one bad URL changes nothing', () => {
  const list = buildList(['a.example']);
  const { version } = listInfo(list);
  for (const [bad, message] of [
    ['bit.ly', /protected host.*--force/],
    ['not a url', /not a web URL/],
  ]) {
    const { status, stdout, stderr } = decide('add', list, 'fine.example', bad);
    assert.deepEqual([status, stdout, listInfo(list).version], [2, '', version]);
    assert.match(stderr, message);
  }
  decide('add', list, '--force', 'bit.ly');
  buildList(['a.example', 'bit.ly'], { list });
  assert.deepEqual(verdicts(list, ['bit.ly/x']), ['listed']);
});

test('a removal leaves its URL clean, or names the broader entry that would keep it listed', () => {
  const list = buildList(['bad.example', 'bad.example/kit', 'h.example/a', '||s.example/abc^']);
  const refused = decide('remove', list, 'https://h.example/a/b?c');
  assert.equal(refused.status, 2);
  assert.match(refused.stderr, /broader entry h.example\/a,/);
  decide('remove', list, '--force', 'https://h.example/a/b?c');
  assert.match(
    decide('remove', list, 'bad.example', 's.example/ABC').stdout,
    /entries of their own: 1/,
  );
  assert.deepEqual(
    verdicts(list, ['h.example/a/b?c', 'bad.example', 's.example/abc', 'bad.example/kit']),
    ['clean', 'clean', 'clean', 'listed'],
  );
});

test('neither starts a list, nor replaces one whose entries are lost', () => {
  const list = buildList(['a.example']);
  rmSync(join(list, 'state/entries.mdb'));
  for (const folder of [list, join(scratch(), 'none')]) {
    assert.match(decide('add', folder, 'b.example').stderr, /run `urlsieve build`/);
  }
  assert.deepEqual(verdicts(list, ['a.example']), ['listed']);
});

const decisionsOf = (list) =>
  mustRun(['decisions', '--list', list, '--json']).split('\n').filter(Boolean).map(JSON.parse);

test('stdin gives one URL a line, as people save them', () => {
  const list = buildList(['a.example']);
  const input = '\ufeff# from the ticket\r\none.example\r\n\r\n  hxxp://two[.]example/x \r\n';
  mustRun(['add', '--list', list, '-'], { input });
  assert.deepEqual(verdicts(list, ['one.example', 'two.example/x']), ['listed', 'listed']);
  const { version } = listInfo(list);
  for (const [text, message] of [
    ['fine.example\nthree.example\tphishing\n', /holds a tab/],
    ['fine.example\n203.0.113.0/24\n', /range/],
    ['# nothing\n', /names no URL/],
  ]) {
    const { status, stderr } = run(['add', '--list', list, '-'], { input: text });
    assert.deepEqual([status, listInfo(list).version], [2, version]);
    assert.match(stderr, message);
  }
});

test('decisions are listed with their note, date and end, and a note is never published', () => {
  const list = buildList(['a.example', 'b.example']);
  const note = '=ticket 4711\tfrom Anna';
  decide('add', list, '--note', note, '--for', '7d', '--category', 'scam', 'new.example');
  decide('remove', list, 'a.example');
  const [removed, added] = decisionsOf(list);
  assert.deepEqual(
    [removed.decision, removed.entry, removed.endsAt],
    ['removed', 'a.example', null],
  );
  assert.deepEqual([added.decision, added.category, added.note], ['added', 'scam', note]);
  assert.equal(Date.parse(added.endsAt) - Date.parse(added.decidedAt), 7 * 86_400_000);
  const [from, until] = [added.decidedAt, added.endsAt].map((time) => time.slice(0, 10));
  assert.equal(
    mustRun(['decisions', '--list', list]).split('\n')[1],
    `added\tnew.example\t${from}\tuntil ${until}\t%3Dticket 4711%09from Anna`,
  );
  assert.match(decide('explain', list, 'new.example').stdout, /Note: =ticket 4711/);
  for (const name of publicFiles(list)) {
    assert.ok(!readFileSync(join(list, 'public', name)).includes('ticket 4711'), name);
  }
});

test('a decision with an end returns its entry to the feeds at the first build after it', () => {
  const feed = ['a.example', 'b.example'];
  const list = buildList(feed);
  decide('add', list, '--for', '2d', 'new.example');
  decide('remove', list, '--for', '4d', 'a.example');
  for (const [clock, expected, left] of [
    ['+1d', ['listed', 'clean'], 2],
    ['+3d', ['clean', 'clean'], 1],
    ['+5d', ['clean', 'listed'], 0],
  ]) {
    buildList(feed, { list, clock });
    assert.deepEqual(verdicts(list, ['new.example', 'a.example']), expected, clock);
    assert.equal(decisionsOf(list).length, left);
  }
});

test('a removal says that it binds the feeds, and forget lets them decide again', () => {
  const list = buildList(['a.example', '||s.example/abc^']);
  decide('add', list, 'new.example', 'later.example');
  const removal = decide('remove', list, 'a.example', 'later.example', 's.example/ABC');
  assert.match(removal.stdout, /holds against every feed until `urlsieve forget`/);
  assert.match(
    decide('forget', list, 'a.example', 'typo.example').stderr,
    /no decision on typo.example/,
  );
  const urls = ['a.example', 's.example/ABC', 'new.example', 'later.example'];
  mustRun(['forget', '--list', list, ...urls]);
  assert.deepEqual(verdicts(list, urls), ['listed', 'listed', 'clean', 'clean']);
  assert.deepEqual(decisionsOf(list), []);
  buildList(['a.example', 'later.example'], { list });
  assert.deepEqual(verdicts(list, ['later.example']), ['listed']);
});
