// Whatever a feed, a name or a URL holds, it drives no terminal and gets into no header.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { test } from 'node:test';
import { buildAsync, newList, soundFeed, writeFile } from '../feeds/support.js';
import { dial, LOOKUP_PATH, lookupBody, requestHead } from '../server/support.js';
import { binary, buildList, run, scratch } from '../support/command.js';
import { readManifest, signManifest } from '../support/lists.js';
import { startServer } from '../support/serve.js';
import { serveBytes } from './support.js';

// C0, an escape sequence, DEL, C1, a line separator, and both kinds of bidirectional control.
const HOSTILE = 'x\x07\b\x1b[2J\x7f\u0085\u009b\u2028\u202e\u2066MARK';
const RAW_C1 = Buffer.from([0x9b]);
const UNSAFE = /(?![\t\n])[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/u;

/** Also refuses bytes that are not UTF-8, which some terminals read as C1. */
function assertHarmless(bytes) {
  const text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  assert.doesNotMatch(text, UNSAFE);
  assert.doesNotMatch(text, /^forged/m);
  return text;
}

/** The mark must be shown, or the text never came near the output. */
function assertShownSafely(args, input) {
  const { stdout, stderr } = run(args, { encoding: 'buffer', input });
  assert.match(assertHarmless(Buffer.concat([stdout, stderr])), /MARK/, JSON.stringify(args));
}

const escaped = encodeURIComponent(HOSTILE);
const quoted = JSON.stringify(`${HOSTILE}\r\nforged`);
const feeds = {
  junk: `one.example\n${HOSTILE}\n`,
  'junk that is not UTF-8': Buffer.concat([Buffer.from('one.example\nMARK'), RAW_C1]),
  'a duplicate': 'one.example/#MARK\u009b\u202e\x1b[2J\n'.repeat(2),
  'a skipped rule': `||one.example^\n@@${HOSTILE}\n`,
  'a JSON string': `[{"url":"one.example"},{"url":"two.example"},{"url":${quoted}}]`,
  'an error reply': `{"error":${quoted}}`,
  'column names': `"a${HOSTILE}","b${HOSTILE}"\nhttp://one.example/,http://two.example/\n`,
};
for (const [name, contents] of Object.entries(feeds)) {
  test(`in a feed: ${name}`, () => {
    const padded = Buffer.concat([Buffer.from(contents), Buffer.alloc(400, '\n')]);
    for (const json of [[], ['--json']]) {
      assertShownSafely(['build', writeFile(padded), soundFeed(), '--list', newList(), ...json]);
    }
  });
}

test("in the name of an archive's member", () => {
  const folder = scratch();
  writeFile('[\n"cut', HOSTILE, folder);
  const tar = execFileSync('tar', ['-cf', '-', HOSTILE], { cwd: folder });
  assertShownSafely(['build', writeFile(tar), '--list', newList()]);
});

test('in the names of a feed, a file, a list and a setting', () => {
  const name = `${HOSTILE}\nforged`;
  const config = writeFile(`[feed ${HOSTILE}]\n${HOSTILE} = 1\n`);
  const list = join(scratch(), name);
  assertShownSafely(['build', writeFile('one.example', name), '--list', newList()]);
  assertShownSafely(['build', `${name}=${soundFeed()}`, '--list', newList()]);
  assertShownSafely(['build', '--config', config, '--list', newList()]);
  assertShownSafely(['build', soundFeed(), '--protect', name, '--list', newList()]);
  assertShownSafely(['check', '--list', list, 'one.example']);
  assertShownSafely(['serve', '--list', list]);
  assertShownSafely(['info', `--${name}`]);
  assertShownSafely([name]);
});

test("in a list's signed name and contact", () => {
  const list = buildList(['one.example']);
  signManifest(list, { ...readManifest(list), name: `${HOSTILE}\nforged`, contact: HOSTILE });
  assertShownSafely(['info', '--list', list]);
  assertShownSafely(['info', '--list', list, '--json']);
});

test('in a URL, as written and escaped', () => {
  const list = buildList(['one.example', `h.example/${escaped}`]);
  const urls = [`h.example/${HOSTILE}`, `${HOSTILE}\nforged`, `one.example/${escaped}%0Aforged`];
  for (const command of [['check'], ['check', '--json'], ['explain'], ['add'], ['remove']]) {
    for (const url of urls) assertShownSafely([...command, '--list', list, url]);
  }
  assertShownSafely(['check', '--list', list, '-'], Buffer.concat([RAW_C1, Buffer.from('MARK')]));
});

test('in the name beside a progress bar', async (t) => {
  const site = await serveBytes(t, (socket) => socket.end('HTTP/1.1 200 OK\r\n\r\none.example\n'));
  const env = { ...process.env, BINARY: binary, LIST: newList() };
  const command = '"$BINARY" build "$FEED" --list "$LIST"';
  for (const name of ['MARK\u009b\u202e', 'MARK\x1b[2J']) {
    for (const FEED of [`${name}=${site.url}`, `${site.url}/${name}.txt`]) {
      const terminal = spawn('script', ['-qec', command, '/dev/null'], { env: { ...env, FEED } });
      const shown = (await buffer(terminal.stdout)).toString('latin1');
      const withoutOwnCodes = shown.replaceAll('\r\x1b[K', '').replaceAll('\r\n', '\n');
      assert.match(assertHarmless(Buffer.from(withoutOwnCodes, 'latin1')), /MARK/);
    }
  }
});

const HEADERS = /^([ -~]+\r\n)+$/;

test("from a feed's server, in the next request", async (t) => {
  const reply = `HTTP/1.1 200 OK\r\nETag: "${HOSTILE}"\r\nLast-Modified: today\r\n\r\none.example\n`;
  const site = await serveBytes(t, (socket) => socket.end(reply));
  const { list } = await buildAsync([site.url]);
  await buildAsync([site.url], { list });
  assert.match(site.requests[1], /If-Modified-Since: today/);
  assert.match(site.requests[1].slice(0, -2), HEADERS);
});

test("in a request, on their way back in serve's reply or log", async () => {
  const server = await startServer(buildList(['one.example']));
  const body = lookupBody([`one.example/${HOSTILE}\r\nforged: 1`, `${HOSTILE}\r\nforged: 1`]);
  const common = ['Connection: close', `Origin: ${HOSTILE}`, `If-None-Match: ${HOSTILE}`];
  const length = `Content-Length: ${Buffer.byteLength(body)}`;
  const replies = [];
  for (const request of [
    requestHead('POST', `/${LOOKUP_PATH}`, ...common, length) + body,
    requestHead('GET', `/${escaped}%0D%0Aforged:1`, ...common),
    requestHead('GET', `/manifest.json?${escaped}`, ...common),
    requestHead('OPTIONS', '/key.pub', ...common, `Access-Control-Request-Headers: ${HOSTILE}`),
  ]) {
    const [head, rest] = (await (await dial(server, request)).whenClosed).split('\r\n\r\n');
    assert.match(`${head}\r\n`, HEADERS);
    assert.doesNotMatch(head, /forged|MARK/);
    replies.push(assertHarmless(Buffer.from(rest, 'latin1')));
  }
  assert.match(replies[0], /MARK/);
  assert.doesNotMatch((await server.stop()).stderr, /MARK/);
});
