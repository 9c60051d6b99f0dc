// Runs the examples in README.md and docs/. A page's blocks run in order, in one empty folder.
//
//   ```console           Lines after "$ " are run by sh, and the others are what they print, stderr
//                        included. A line that ends in "\" goes on.
//   ```js                Runs as a module if it has comments "// prints TEXT": those are its output.
//                        The link https://lists.example/main/#key=KEY serves the folder "mylist".
//   ```ANY file=NAME     Is saved as NAME.
//   ```sh                Is not run, but the options that it gives to urlsieve must exist.
//
// In output, "…" stands for any text within a line, or alone for any lines. Runs of blanks are alike.
import assert from 'node:assert/strict';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, test } from 'node:test';
import { output } from '../install/support.js';
import { binary, mustRun, root, scratch } from '../support/command.js';
import { startServer } from '../support/serve.js';
import { pages } from './pages.js';

const LINK = 'https://lists.example/main/#key=KEY';
const COMMAND = /^\$ ((?:.*\\\n)*.*\n)/gm;
const env = { PATH: `${dirname(binary)}:${process.env.PATH}` };

const tidy = (text) => text.replace(/[ \t]+/g, ' ').replace(/ $/gm, '');

function assertPrints(printed, expected) {
  const pattern = tidy(expected)
    .replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
    .replace(/^ ?…\n/gm, '(?:.*\n)*')
    .replaceAll('…', '.*');
  if (!new RegExp(`^${pattern}$`).test(tidy(printed))) assert.equal(printed, expected);
}

function runConsole(code, cwd) {
  const commands = [...code.matchAll(COMMAND)].map((match) => match[1]).join('');
  const printed = output('sh', ['-c', `exec 2>&1\n${commands}true`], { cwd, env });
  assertPrints(printed, code.replace(COMMAND, ''));
}

async function runModule(code, cwd) {
  const server = code.includes(LINK) ? await startServer(join(cwd, 'mylist')) : undefined;
  try {
    const input = code.replaceAll(LINK, server?.link);
    const printed = output(process.execPath, ['--input-type=module'], { cwd, input });
    assertPrints(printed, code.match(/(?<=\/\/ prints ).*\n/g).join(''));
  } finally {
    await server?.stop();
  }
}

const commandsIn = (code) => [
  ...code
    .replaceAll('\\\n', '')
    .replace(/(^| )#.*/gm, '')
    .matchAll(/(?:^|[ /])urlsieve ([a-z]+)([^#|&;)\n]*)/gm),
];

function checkOptions(code) {
  for (const [, command, rest] of commandsIn(code)) {
    const known = mustRun([command, '--help']).match(/--[\w-]+/g);
    for (const option of rest.match(/(?<= )--[\w-]+/g) ?? []) {
      assert.ok([...known, '--help'].includes(option), `${command} has no ${option}`);
    }
  }
}

function runnerOf({ language, code }) {
  if (language === 'console') return runConsole;
  if (language === 'js' && code.includes('// prints ')) return runModule;
  return language === 'sh' && commandsIn(code).length ? checkOptions : undefined;
}

for (const { name, blocks } of pages.filter(({ blocks }) => blocks.some(runnerOf))) {
  describe(name, () => {
    const cwd = scratch();
    mkdirSync(join(cwd, 'node_modules'));
    symlinkSync(root, join(cwd, 'node_modules/urlsieve'));
    for (const { code, mark } of blocks) {
      if (mark.startsWith('file=')) writeFileSync(join(cwd, mark.slice('file='.length)), code);
    }
    for (const block of blocks.filter(runnerOf)) {
      test(`line ${block.line}`, () => runnerOf(block)(block.code, cwd));
    }
  });
}

test('output that differs from the page fails', () => {
  const run = (expected) => () => runConsole(`$ printf 'a 1\\nb\\n'\n${expected}`, scratch());
  for (const right of ['a  1\nb\n', 'a …\nb\n', '…\nb\n']) assert.doesNotThrow(run(right));
  for (const wrong of ['a 2\nb\n', 'a …\n', 'a .\nb\n', '']) assert.throws(run(wrong));
});
