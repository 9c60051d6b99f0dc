// A list of 50 million entries is built and used. One more, by any way, leaves it as it is.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { open } from 'urlsieve';
import { newList, soundFeed } from '../../feeds/support.js';
import { listInfo, verdicts } from '../../support/command.js';
import { hostNames } from '../../support/lists.js';
import { GiB, runCappedAsync } from '../support.js';

const LIMIT = 50_000_000;
const STEP = 100_000;
const caps = { memory: 12 * GiB, seconds: 1200 };
const list = newList();

function* hosts(count) {
  for (let first = 0; first < count; first += STEP) {
    yield `${hostNames('h', Math.min(STEP, count - first), first).join('\n')}\n`;
  }
}

const build = (count, ...feeds) =>
  runCappedAsync(['build', '-', ...feeds, '--list', list], { input: hosts(count), ...caps });

test('50 million entries are listed', async (t) => {
  const { status, stdout, stderr } = await build(LIMIT);
  assert.equal(status, 0, stderr);
  t.diagnostic(stdout);
  assert.equal(listInfo(list).entries, LIMIT);
  const urls = [0, LIMIT / 2, LIMIT - 1, LIMIT].map((i) => `h-${i}.example`);
  const expected = ['listed', 'listed', 'listed', 'clean'];
  assert.deepEqual(verdicts(list, urls), expected);
  const results = await (await open(list)).checkMany(urls);
  assert.deepEqual(
    results.map(({ verdict }) => verdict),
    expected,
  );
});

const ways = {
  'in the same feed': () => build(LIMIT + 1),
  'in another feed': () => build(LIMIT, soundFeed()),
  'by add': () => runCappedAsync(['add', '--list', list, 'added.example'], caps),
};
for (const [name, addOne] of Object.entries(ways)) {
  test(`one more ${name} is refused`, async () => {
    const { version } = listInfo(list);
    const { status, stderr } = await addOne();
    assert.match(stderr, /at most 50 million entries/);
    // One feed that is too large is held, and the build goes on.
    assert.equal(status, name === 'in the same feed' ? 1 : 2);
    assert.equal(listInfo(list).version, version);
  });
}
