// A feed of 4 GiB is read to its last line in little memory. One byte more leaves the list as it is.
import assert from 'node:assert/strict';
import { pipeline } from 'node:stream/promises';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { newList, writeFile } from '../../feeds/support.js';
import { listInfo, verdicts } from '../../support/command.js';
import { GiB, MiB, runCappedAsync, serveBytes } from '../support.js';

const comments = Buffer.alloc(MiB, `${'#'.padEnd(1023, ' comment')}\n`);

function* feedOf(size, last, encode = (piece) => piece) {
  const first = 'first.example\n';
  let left = size - first.length - last.length - 1;
  yield encode(Buffer.from(first));
  for (const piece = encode(comments); left >= MiB; left -= MiB) yield piece;
  yield encode(Buffer.from(`${comments.subarray(0, left)}\n${last}`));
}

const ways = {
  'a pipe': (size, last) => ({ feed: '-', input: feedOf(size, last) }),
  gzip: (size, last) => ({ feed: writeFile(Buffer.concat([...feedOf(size, last, gzipSync)])) }),
  async 'a download of unannounced length'(size, last, t) {
    const site = await serveBytes(t, (socket) => {
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      pipeline(feedOf(size, last), socket).catch(() => socket.destroy());
    });
    return { feed: site.url };
  },
};

for (const [name, prepare] of Object.entries(ways)) {
  test(`4 GiB through ${name}`, async (t) => {
    const list = newList();
    const build = async (size, last) => {
      const { feed, input } = await prepare(size, last, t);
      const caps = { memory: 100 * MiB, seconds: 300 };
      return runCappedAsync(['build', `feed=${feed}`, '--list', list], { input, ...caps });
    };
    const fits = await build(4 * GiB, 'last.example\n');
    assert.equal(fits.status, 0, fits.stderr);
    const { version } = listInfo(list);
    const past = await build(4 * GiB + 1, 'past.example\n');
    assert.match(past.stderr, /limit of 4 GiB.*last good entries stay/);
    assert.equal(past.status, 1);
    assert.equal(listInfo(list).version, version);
    assert.deepEqual(verdicts(list, ['last.example', 'past.example']), ['listed', 'clean']);
  });
}
