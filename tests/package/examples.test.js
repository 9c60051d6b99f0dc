// The programs in examples/ that use a list. The Worker runs in tests/runtimes.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { buildList, root, scratch } from '../support/command.js';
import { startServer } from '../support/serve.js';

const folder = buildList(['bad.example'], { args: ['--category', 'phishing'] });

test('the chat bot warns once of a listed link, without repeating it', async (t) => {
  const server = await startServer(folder);
  const options = { cwd: root, stdio: ['ignore', 'pipe', 'inherit'] };
  const bot = spawn(process.execPath, ['examples/chat-bot.js', server.link, '0'], options);
  t.after(() => bot.kill());
  const [address] = await once(createInterface({ input: bot.stdout }), 'line');
  await server.stop();
  const post = (body) => fetch(address, { method: 'POST', body });
  const replyTo = async (text) => (await post(JSON.stringify({ text }))).json();
  assert.equal((await post('{')).status, 400);
  assert.deepEqual(await replyTo('lunch at https://good.example/?'), {});
  assert.deepEqual(await replyTo('**https://bad.example/a**, or <https://bad.example/b|this>'), {
    text: 'bad[.]example is listed: phishing',
  });
});

test('the mail filter marks a message, and defers one that it cannot judge', async () => {
  const server = await startServer(folder);
  const filter = (input, cacheDir) => {
    const args = ['examples/mail-filter.js', server.link, cacheDir];
    const { status, stdout } = spawnSync(process.execPath, args, {
      cwd: root,
      input,
      encoding: 'utf8',
    });
    return [status, stdout];
  };
  const mailTo = (host) =>
    `Content-Type: text/html\r\nContent-Transfer-Encoding: base64\r\n\r\n${btoa(`<a href="https://${host}/">bank</a>`)}\r\n`;
  const [good, bad] = [mailTo('good.example'), mailTo('bad.example')];
  const [fresh, used] = [scratch(), scratch()];
  assert.deepEqual(filter(good, fresh), [0, `X-Urlsieve: clean\r\n${good}`]);
  assert.deepEqual(filter(bad, used), [0, `X-Urlsieve: listed; phishing\r\n${bad}`]);
  await server.stop();
  assert.deepEqual(filter(bad, fresh), [75, '']);
  assert.deepEqual(filter(bad, used), [0, `X-Urlsieve: listed; phishing\r\n${bad}`]);
});
