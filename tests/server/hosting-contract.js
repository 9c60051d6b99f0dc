// What every server of a list must do, whether `urlsieve serve` or nginx.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { open } from 'urlsieve';
import { buildList, mustRun, scratch } from '../support/command.js';
import { bucketPath, filesIn, manyHosts, rawStatus } from './support.js';

const HASH = '0123456789abcdef'.repeat(2);

/** `start(list)` gives { url, port, link, stop }. */
export function testHosting(start) {
  async function hostedList(t) {
    const list = buildList(manyHosts(3000));
    const server = await start(list);
    t.after(() => server.stop());
    return { list, server, get: (path, options) => fetch(server.url + path, options) };
  }

  test('the package opens the list, confirms hits and follows changes', async (t) => {
    const { list, server } = await hostedList(t);
    const client = await open(server.link, { cacheDir: scratch() });
    t.after(() => client.close());
    const verdicts = async () =>
      (await client.checkMany(['http://h7.example/a', 'http://new.example/'])).map(
        (r) => r.verdict,
      );
    assert.deepEqual(await verdicts(), ['listed', 'clean']);
    assert.equal(await client.update(), false);

    mustRun(['add', '--list', list, 'new.example']);
    mustRun(['remove', '--list', list, 'h7.example']);
    assert.equal(await client.update(), true);
    assert.deepEqual(await verdicts(), ['clean', 'listed']);
  });

  test('every file arrives unchanged, to be kept for ever, from any origin', async (t) => {
    const { list, get } = await hostedList(t);
    mustRun(['add', '--list', list, 'new.example']);
    for (const folder of ['buckets', 'deltas', 'filters', 'hosts', 'indexes', 'newest']) {
      const paths = filesIn(list, folder);
      assert.notEqual(paths.length, 0, folder);
      for (const path of [...paths, ...paths]) {
        const response = await get(path);
        const expected = readFileSync(join(list, 'public', path));
        assert.deepEqual(Buffer.from(await response.arrayBuffer()), expected);
        assert.match(response.headers.get('cache-control'), /max-age=31536000, immutable/);
        assert.equal(response.headers.get('access-control-allow-origin'), '*');
      }
    }
  });

  test("the link leads to the list's page, which no cache keeps for long", async (t) => {
    const { list, get } = await hostedList(t);
    for (const path of ['', 'index.html', '?token=any']) {
      mustRun(['add', '--list', list, `new${path.length}.example`]);
      const response = await get(path);
      assert.equal(await response.text(), readFileSync(join(list, 'public/index.html'), 'utf8'));
      assert.match(response.headers.get('content-type'), /^text\/html/);
      assert.match(response.headers.get('cache-control'), /no-cache|max-age=0/);
    }
  });

  test('the manifest is revalidated at each poll', async (t) => {
    const { get } = await hostedList(t);
    const { headers } = await get('manifest.json');
    assert.match(headers.get('cache-control'), /no-cache|max-age=0/);
    assert.equal(headers.get('content-type'), 'application/json');
    assert.equal(headers.get('access-control-expose-headers'), 'ETag');
    const poll = (tags) => get('manifest.json', { headers: { 'if-none-match': tags } });
    const unchanged = await poll(`"other", ${headers.get('etag')}`);
    assert.equal(unchanged.status, 304);
    assert.equal(unchanged.headers.get('access-control-allow-origin'), '*');
    assert.equal((await poll('"other"')).status, 200);
  });

  test('builds in quick succession never share an ETag', async (t) => {
    const { list, get } = await hostedList(t);
    const headers = {};
    for (let round = 0; round < 5; round++) {
      buildList(manyHosts(3000), { list });
      const response = await get('manifest.json', { headers });
      assert.equal(await response.text(), readFileSync(join(list, 'public/manifest.json'), 'utf8'));
      headers['if-none-match'] = response.headers.get('etag');
    }
  });

  test('a preflight is allowed, and writing is not', async (t) => {
    const { get } = await hostedList(t);
    const { status, headers } = await get('manifest.json', { method: 'OPTIONS' });
    assert.equal(status, 204);
    assert.equal(headers.get('access-control-allow-origin'), '*');
    assert.equal(headers.get('access-control-allow-headers'), '*');
    for (const method of ['PUT', 'POST', 'DELETE']) {
      const refused = await get('manifest.json', { method });
      assert.equal(refused.status, 405);
      assert.equal(refused.headers.get('allow'), 'GET, HEAD, OPTIONS');
    }
  });

  test('a missing file is a 404 that pages can read and nobody remembers', async (t) => {
    const { list, get } = await hostedList(t);
    const path = bucketPath('late');
    const { status, headers } = await get(path);
    assert.equal(status, 404);
    assert.equal(headers.get('cache-control'), 'no-store');
    assert.equal(headers.get('access-control-allow-origin'), '*');
    writeFileSync(join(list, 'public', path), 'late');
    assert.equal(await (await get(path)).text(), 'late');
  });

  test('nothing is served but the finished files of public/', async (t) => {
    const { list, server } = await hostedList(t);
    const inPublic = (path) => join(list, 'public', path);
    const [index] = filesIn(list, 'indexes');
    symlinkSync('../../state/signing.key', inPublic(`buckets/${HASH}.bucket`));
    renameSync(inPublic('indexes'), join(list, 'elsewhere'));
    symlinkSync('../elsewhere', inPublic('indexes'));
    mkdirSync(inPublic(`filters/${HASH}.sieve`));
    const strays = ['manifest.json.tmp', 'index.html.tmp', `hosts/${HASH}.txt.tmp`, 'notes.txt'];
    for (const path of strays) writeFileSync(inPublic(path), 'stray');

    const paths = [
      ...['buckets', 'buckets/', 'state/signing.key', '../state/signing.key'],
      ...['%2e%2e/state/signing.key', 'buckets/..%2f..%2fstate/signing.key'],
      ...[`buckets/${HASH}.bucket`, index, `filters/${HASH}.sieve`, ...strays],
    ];
    for (const path of paths) {
      assert.match(`${await rawStatus(server, `/${path}`)}`, /^(301|400|404)$/, path);
    }
  });
}
