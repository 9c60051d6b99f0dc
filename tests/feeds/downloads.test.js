import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { join } from 'node:path';
import { text as readText } from 'node:stream/consumers';
import { describe, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { binary, scratch } from '../support/command.js';
import {
  assertBroken,
  assertLists,
  assertRefused,
  assertVerdicts,
  buildAsync,
  leftOut,
  newList,
  soundFeed,
  writeFile,
} from './support.js';

const FEED = 'one.example\ntwo.example\n';
const hosts = ['one.example', 'two.example'];
const KEY = 'k3y-0f-the-operat0r';
const fastClock = { clock: '+0 x100' };
process.env.no_proxy = '*';

/** Answers each request with the next of `replies`, and then always with the last. */
const serve = (t, ...replies) => serveWith(t, undefined, replies);

async function serveWith(t, certificate, replies) {
  const requests = [];
  const server = certificate ? createSecureServer(certificate) : createServer();
  server.on('request', (request, response) => {
    const reply = replies[Math.min(requests.length, replies.length - 1)];
    requests.push({ url: request.url, headers: request.headers, at: performance.now() });
    reply(response, request);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  const origin = `${certificate ? 'https' : 'http'}://127.0.0.1:${server.address().port}`;
  return { origin, url: `${origin}/feed.txt`, requests };
}

const answer = (status, headers, body) => (response) =>
  response.writeHead(status, headers).end(body);
const ok = (body = FEED, headers = {}) => answer(200, headers, body);
const redirect = (location) => answer(302, { location });

function makeCertificate() {
  const [keyPath, path] = ['key.pem', 'cert.pem'].map((name) => join(scratch(), name));
  const options = 'req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=test';
  const files = ['-keyout', keyPath, '-out', path, '-addext', 'subjectAltName=IP:127.0.0.1'];
  execFileSync('openssl', [...options.split(' '), ...files], { stdio: 'ignore' });
  return { key: readFileSync(keyPath), cert: readFileSync(path), path };
}

/** A reply whose end only the closing of the connection marks. */
const hangUpAfter = (body) => (response) => response.socket.end(`HTTP/1.1 200 OK\r\n\r\n${body}`);

const page = (host, more, headers) =>
  ok(
    JSON.stringify({
      ...more,
      objects: [{ type: 'indicator', pattern: `[domain-name:value = '${host}']` }],
    }),
    headers,
  );

function configWithKey({ origin }) {
  const variable = ['$', '{FEED_KEY}'].join('');
  const lines = `[feed keyed]\nlocation = ${origin}/${variable}/x?k=${variable}\nheader = Auth-Key: ${variable}`;
  return ['--config', writeFile(lines)];
}

function assertKeyIsNowhere(result) {
  const files = readdirSync(result.list, { recursive: true, withFileTypes: true })
    .filter((file) => file.isFile())
    .map((file) => join(file.parentPath, file.name));
  const texts = [
    result.stdout,
    result.stderr,
    ...files,
    ...files.map((file) => readFileSync(file)),
  ];
  assert.ok(!texts.some((text) => text.includes(KEY)));
}

describe('downloads', { concurrency: 4 }, () => {
  test('an unchanged feed is not sent twice', async (t) => {
    const modified = 'Sun, 14 Mar 2021 09:00:00 GMT';
    const headers = { etag: '"1"', 'last-modified': modified, 'content-encoding': 'gzip' };
    const site = await serve(t, ok(gzipSync(FEED), headers), answer(304));
    const { list, feed } = await buildAsync([site.url]);
    assert.equal(feed.name, 'feed.txt');
    assertLists(await buildAsync([site.url], { list }), hosts);
    assert.equal(site.requests[1].headers['if-none-match'], '"1"');
    assert.equal(site.requests[1].headers['if-modified-since'], modified);
  });

  for (const [name, body] of [
    ['an error page', '<html>Oops'],
    ['an apology', 'Try later'],
  ]) {
    test(`${name} does not replace the last good copy`, async (t) => {
      const site = await serve(
        t,
        ok(FEED, { etag: '"1"' }),
        ok(body, { etag: '"2"' }),
        answer(304),
      );
      const { list } = await buildAsync([site.url]);
      assertBroken(await buildAsync([site.url], { list }), /feed\.txt: /);
      assertLists(await buildAsync([site.url], { list }), hosts);
      assert.equal(site.requests[2].headers['if-none-match'], '"1"');
    });
  }

  test('a popularity list that fails is taken from its last copy', async (t) => {
    const site = await serve(t, ok('1,one.example\n'), answer(404));
    const args = [writeFile(FEED), '--protect', site.url];
    const { list } = await buildAsync(args);
    assert.match((await buildAsync(args, { list })).stderr, /HTTP status 404/);
    assertVerdicts(list, ['one.example'], 'clean');
    assertRefused(await buildAsync(args), /HTTP status 404/);
  });

  test('a popularity list that arrives cut does not replace the good copy', async (t) => {
    const rows = Array.from({ length: 200 }, (_, i) => `${i + 1},site${i}.example\n`);
    const site = await serve(t, ok(rows.join('')), ok(rows.slice(0, 20).join('')));
    const args = [writeFile(`${FEED}site199.example`), '--protect', site.url];
    const { list } = await buildAsync(args);
    for (const _ of [1, 2]) {
      assert.match((await buildAsync(args, { list })).stderr, /much shorter than the last good/);
      assertVerdicts(list, ['site199.example'], 'clean');
    }
    await buildAsync([...args, '--force'], { list });
    assertVerdicts(list, ['site199.example'], 'listed');
  });

  test('the Public Suffix List is fetched once a day', async (t) => {
    const site = await serve(t, ok('one.example\n', { etag: '"1"' }), answer(304));
    const list = newList();
    const counts = [];
    for (const clock of ['+0', '+23h', '+25h', '+26h']) {
      await buildAsync([writeFile(FEED), '--suffixes', site.url], { list, clock });
      assertVerdicts(list, ['one.example'], 'clean');
      counts.push(site.requests.length);
    }
    assert.deepEqual(counts, [1, 1, 2, 2]);
  });

  const stumps = {
    'when the server hangs up': [hangUpAfter(`${FEED}shared.example`)],
    'at the host of a URL': [ok(`${FEED}https://shared.example`)],
    'unlike the copy before': [ok(), ok(`${FEED}shared.example`), ok(`${FEED}shared.example`)],
  };
  for (const [name, replies] of Object.entries(stumps)) {
    test(`a last line that is not ended is a stump ${name}`, async (t) => {
      const site = await serve(t, ...replies);
      const list = newList();
      let result;
      for (const _ of replies) result = await buildAsync([site.url], { list });
      assertLists(result, hosts);
      assert.match(leftOut(result), /shared.example: .*middle of this line/);
    });
  }

  test('a dry run keeps no download', async (t) => {
    const site = await serve(t, ok());
    const { list } = await buildAsync([writeFile(FEED, 'feed.txt')]);
    const files = () => readdirSync(list, { recursive: true }).sort();
    const [before, TMPDIR] = [files(), scratch()];
    const result = await buildAsync([site.url, '--dry-run'], { list, env: { TMPDIR } });
    assert.equal(result.feed.accepted, 2);
    assert.deepEqual([files(), readdirSync(TMPDIR)], [before, []]);
  });

  test('a whole download need not end its last line', async (t) => {
    for (const reply of [
      ok(FEED.trim()),
      ok('https://one.example/\nhttps://two.example/'),
      hangUpAfter(JSON.stringify(hosts)),
    ]) {
      assertLists(await buildAsync([(await serve(t, reply)).url]), hosts);
    }
  });

  test('a copy with a stump is not kept, however often it comes', async (t) => {
    const site = await serve(t, ok(`${FEED}https://shared.example`, { etag: '"cut"' }));
    const list = newList();
    for (const _ of [1, 2, 3]) assertLists(await buildAsync([site.url], { list }), hosts);
    assert.equal(site.requests[2].headers['if-none-match'], undefined);
  });

  test('the pages of a TAXII collection are followed', async (t) => {
    const site = await serve(
      t,
      answer(406),
      page('one.example', { more: true, next: 'a&b' }, { etag: '"1"' }),
      page('two.example', { more: true }, { 'x-taxii-date-added-last': '2026-01-02T00:00:00Z' }),
      page('three.example', { more: false }),
    );
    const address = `${site.origin}/objects/?added_after=2020&limit=1`;
    const result = await buildAsync([address]);
    assertLists(result, [...hosts, 'three.example']);
    assert.equal(result.stderr, '');
    assert.deepEqual(
      site.requests.slice(2).map(({ url }) => url),
      [
        '/objects/?added_after=2020&limit=1&next=a%26b',
        '/objects/?limit=1&added_after=2026-01-02T00%3A00%3A00Z',
      ],
    );
    assert.match(site.requests[3].headers.accept, /taxii\+json/);
    await buildAsync([address], { list: result.list });
    assert.equal(site.requests[4].headers['if-none-match'], undefined);
  });

  const first = page('one.example', { more: true, next: '2' });
  const unfinished = {
    'a page fails': [[first, answer(404)], /status 404/],
    'a page points at itself': [[first], /more pages/],
    'no next page is named': [[page('one.example', { more: true })], /more pages/],
  };
  for (const [name, [replies, message]] of Object.entries(unfinished)) {
    test(`a TAXII collection is not taken when ${name}`, async (t) => {
      assertBroken(await buildAsync([(await serve(t, ...replies)).url, soundFeed()]), message);
    });
  }

  test('https needs a trusted certificate, and never leads on to http', async (t) => {
    const certificate = makeCertificate();
    const plain = await serve(t, ok());
    const site = await serveWith(t, certificate, [redirect('/moved'), ok(), redirect(plain.url)]);
    assertBroken(await buildAsync([site.url, soundFeed()]), /certificate/);
    assert.equal(site.requests.length, 0);
    const env = { SSL_CERT_FILE: certificate.path };
    assertLists(await buildAsync([site.url], { env }), hosts);
    assertBroken(await buildAsync([site.url, soundFeed()], { env }), /from https to http/);
    assert.equal(plain.requests.length, 0);
  });

  test('spaces in a redirect are escaped, and its escapes are kept', async (t) => {
    const site = await serve(t, redirect('/daily feed%2F.txt?sig=a%2Bb+c'), ok());
    assertLists(await buildAsync([site.url]), hosts);
    assert.equal(site.requests[1].url, '/daily%20feed%2F.txt?sig=a%2Bb+c');
  });

  test('Retry-After is honoured', async (t) => {
    const site = await serve(t, answer(429, { 'retry-after': 2 }), ok());
    assertLists(await buildAsync([site.url]), hosts);
    assert.ok(site.requests[1].at - site.requests[0].at >= 1990);
  });

  test('a reply that is cut short is fetched again from its start', async (t) => {
    const cut = (response) =>
      response
        .writeHead(200, { 'content-length': 999 })
        .write('cut.example\n'.repeat(9), () => response.destroy());
    assertLists(await buildAsync([(await serve(t, cut, ok())).url]), hosts);
  });

  const drip = (response) => {
    const timer = setInterval(() => response.write('a'), 50);
    response.on('close', () => clearInterval(timer));
  };
  const failures = {
    'a lasting server error': [answer(503), 3, /HTTP status 503/],
    'a refusal': [answer(403), 1, /HTTP status 403/],
    'a wait of an hour': [answer(429, { 'retry-after': 3600 }), 1, /HTTP status 429/],
    'an unasked "not modified"': [answer(304), 1, /HTTP status 304/],
    'a loop of redirects': [redirect('/again'), 9, /redirects/],
    'a redirect to a file': [redirect(`file://${soundFeed()}`), 1, /not http\(s\)/],
    silence: [() => {}, 1, /Timeout/, fastClock],
    'a drip': [drip, 1, /Timeout/, fastClock],
  };
  for (const [name, [reply, requests, message, options]] of Object.entries(failures)) {
    test(`${name} ends the download`, async (t) => {
      const site = await serve(t, reply);
      assertBroken(await buildAsync([site.url, soundFeed()], options), message);
      assert.equal(site.requests.length, requests);
    });
  }

  test('an announced size past the limit, and other schemes, are refused', async (t) => {
    const huge = (response) =>
      response.writeHead(200, { 'content-length': 2 ** 32 + 1 }).write('a');
    assertRefused(await buildAsync([(await serve(t, huge)).url]), /limit of 4 GiB/);
    assertRefused(await buildAsync([`file://${soundFeed()}`]), /only http and https/);
  });

  test('a key reaches its own server, also after a redirect, and no other', async (t) => {
    const other = await serve(t, ok());
    const site = await serve(t, redirect('/moved'), redirect(other.url));
    const result = await buildAsync(configWithKey(site), { env: { FEED_KEY: KEY } });
    assertLists(result, hosts);
    assert.equal(site.requests[0].url, `/${KEY}/x?k=${KEY}`);
    assert.deepEqual(
      site.requests.map(({ headers }) => headers['auth-key']),
      [KEY, KEY],
    );
    assert.ok(!JSON.stringify(other.requests).includes(KEY));
    assertKeyIsNowhere(result);
  });

  for (const body of [`Bad key ${KEY}`, `{"error":"bad key ${KEY}"}`]) {
    test(`a key is not repeated from the reply ${body.replace(KEY, '…')}`, async (t) => {
      const args = [...configWithKey(await serve(t, ok(body))), soundFeed()];
      const result = await buildAsync(args, { env: { FEED_KEY: KEY } });
      assert.equal(result.status, 1, result.stderr);
      assertKeyIsNowhere(result);
    });
  }

  test('a missing key is named, and nothing is sent', async (t) => {
    const site = await serve(t, ok());
    assertRefused(await buildAsync(configWithKey(site)), /keyed: .* FEED_KEY is not set/);
    assert.equal(site.requests.length, 0);
  });

  test('a progress bar shows on a terminal only', async (t) => {
    const body = FEED.repeat(50000);
    const site = await serve(t, ok(body, { 'content-length': body.length }));
    const command = `'${binary}' build ${site.url} --list '${newList()}'`;
    const terminal = spawn('script', ['-qec', command, '/dev/null']);
    assert.match(await readText(terminal.stdout), /feed\.txt \[={24}\] 1\.2 MB/);
    assert.doesNotMatch((await buildAsync([site.url])).stderr, /\r/);
  });
});
