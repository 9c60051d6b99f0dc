// What can be tested of the Containerfile without an image to start from.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { root, scratch } from '../support/command.js';
import { startServer } from '../support/serve.js';
import { matchedUrls } from './support.js';

const read = (name) => readFileSync(join(root, name), 'utf8');

test('the files that reach the build are enough for the command, with no Node.js', () => {
  const context = scratch();
  for (const path of read('.dockerignore').match(/(?<=^!).*/gm)) {
    cpSync(join(root, path), join(context, path), { recursive: true });
  }
  const options = { cwd: context, encoding: 'utf8', env: { PATH: process.env.PATH } };
  const plan = execFileSync('make', ['--dry-run', 'build/urlsieve'], options);
  assert.match(plan, /src\/page\/page\.c/);
  assert.doesNotMatch(plan, /^(npm|npx|node|emcc) /m);
});

test("the image's command builds a list and serves it", async () => {
  const folder = scratch();
  writeFileSync(join(folder, 'feeds.ini'), '[feed mine]\nlocation = mine.txt\n');
  writeFileSync(join(folder, 'mine.txt'), 'bad.example\n');
  const entryPoint = read('Containerfile')
    .replaceAll('\\\n', '')
    .replace(/\/(etc|var\/lib)\/urlsieve/g, folder)
    .match(/^ENTRYPOINT (.*)/m)[1];
  const [, list, options] = JSON.parse(entryPoint)
    .join(' ')
    .match(/^urlsieve serve --list (\S+) (.*) --listen 0.0.0.0:8420$/);
  const server = await startServer(list, { args: options.split(' ') });
  assert.deepEqual(await matchedUrls(server, ['bad.example', 'good.example']), ['bad.example']);
});
