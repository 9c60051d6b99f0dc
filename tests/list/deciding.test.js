// `add` and `remove`.
import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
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
    ['buckets', 'deltas', 'deltas', 'filters', 'hosts', 'indexes'],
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
