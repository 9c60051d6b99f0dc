// Format 1 entries and decisions take their new forms, and a client of that release stays safe.
// Never remake tests/fixtures/list-v1-forms. The signing key in it is for this fixture alone.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { checkUrls, mustRun, root, scratch, verdicts } from '../support/command.js';
import { copyList, readManifest } from '../support/lists.js';
import { serveStatic } from '../support/static-server.js';

const fixture = (name) => join(root, 'tests/fixtures/list-v1-forms', name);
const rebuild = ['build', fixture('feed.txt'), '--category', 'phishing'];
const ADDED_CONTENT = 'bafkreigh2akiscaildcqabsyg3dfr6chu3fgpregiymsck7e7aqa4s52zy';
const DELISTED_CONTENT = 'bafybeihdwdcefgh4dqkjv67uzcmw7ojee6xedzdetojuzjevtenxquvyku';
const FEEDS_BY_URL = {
  'plain.example': ['feed.txt'],
  'https://third.example/ipfs/bafybeigdyrzt5sfp7udm7hu76uh7y26nf3efuylqabf3oclgtqy55fbzdi': [
    'feed.txt',
  ],
  'https://wrapped.example/login': ['feed.txt'],
  'https://mail.example/?m=second@victim.example': ['feed.txt'],
  [`https://${ADDED_CONTENT}.ipfs.third.example/`]: ['manual'],
  'https://added.example/': ['manual'],
  [`https://gateway.example/ipfs/${DELISTED_CONTENT}/fine.html`]: undefined,
  'https://cleared.example/?m=first@victim.example': undefined,
  'https://en.wikipedia.org/': undefined,
};

for (const [name, firstWrite] of [
  ['a build', rebuild],
  ['an add', ['add', 'later.example']],
]) {
  test(`${name} migrates wrapped, IPFS and any-address entries, with dates and decisions`, () => {
    const list = copyList(fixture('list'));
    const [{ since }] = checkUrls(list, ['plain.example']);
    for (const command of [firstWrite, rebuild]) {
      mustRun([...command, '--list', list]);
      assert.deepEqual(
        checkUrls(list, Object.keys(FEEDS_BY_URL)).map((result) => [result.feeds, result.since]),
        Object.values(FEEDS_BY_URL).map((feeds) => [feeds, feeds && since]),
      );
    }
    assert.equal(readManifest(list).format, 2);
    const decisions = mustRun(['decisions', '--list', list]);
    for (const entry of [
      `${ADDED_CONTENT}.ipfs`,
      `${DELISTED_CONTENT}.ipfs/fine.html`,
      'cleared.example/?m=*@*',
      'added.example',
    ]) {
      assert.ok(decisions.includes(entry), entry);
    }
    const delisted = `https://third.example/ipfs/${DELISTED_CONTENT}/fine.html`;
    mustRun(['forget', delisted, '--list', list]);
    assert.deepEqual(verdicts(list, [delisted]), ['listed']);
  });
}

test('a dry run migrates nothing', () => {
  const list = copyList(fixture('list'));
  mustRun([...rebuild, '--dry-run', '--list', list]);
  for (const file of ['state/entries.mdb', 'public/manifest.json']) {
    assert.ok(
      readFileSync(join(list, file)).equals(readFileSync(join(fixture('list'), file))),
      file,
    );
  }
});

const released = spawnSync('git', ['archive', 'd16b98e', 'package.json', 'wasm'], {
  cwd: root,
  maxBuffer: 2 ** 26,
});

test('a client of the first release keeps its last list, and reports the format', {
  skip: released.status !== 0 && 'commit d16b98e is not in the history here',
}, async () => {
  const folder = scratch();
  spawnSync('tar', ['-x', '-C', folder], { input: released.stdout });
  const { open } = await import(pathToFileURL(join(folder, 'wasm/src/index.js')));
  const list = copyList(fixture('list'));
  const client = await open((await serveStatic(list)).link, { autoUpdate: false });
  const { version } = client.info;
  mustRun([...rebuild, '--list', list]);
  await assert.rejects(client.update(), { code: 'format' });
  assert.equal(client.info.version, version);
  assert.equal((await client.check('plain.example')).verdict, 'listed');
});
