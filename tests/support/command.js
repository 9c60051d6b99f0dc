// Runs the real binary.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const binary = process.env.URLSIEVE_BINARY ?? join(root, 'build/urlsieve');
// A sanitizer and faketime can deadlock as the program starts.
const unsanitized = process.env.URLSIEVE_UNSANITIZED ?? binary;

const scratchRoot = mkdtempSync(join(tmpdir(), 'urlsieve-'));
process.on('exit', () => rmSync(scratchRoot, { recursive: true, force: true }));

/** A new folder that goes away with the process. */
export const scratch = () => mkdtempSync(join(scratchRoot, 't'));

// A killed faketime leaves files named by its process id, which stop the next one with that id.
export const FAKETIME = 'rm -f /dev/shm/*faketime_s?m_$$; exec faketime -f "$0" "$@"';

/** `clock` shifts the command's time, as in '+8d'. */
function commandLine(args, clock) {
  return clock ? ['sh', ['-c', FAKETIME, clock, unsanitized, ...args]] : [binary, args];
}

export function run(args, { clock, env, ...options } = {}) {
  return spawnSync(...commandLine(args, clock), {
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
    ...options,
    env: { ...process.env, ...env },
  });
}

/** For when this process must keep serving while the command runs. */
export function runAsync(args, { clock, env, ...options } = {}) {
  const child = spawn(...commandLine(args, clock), { ...options, env: { ...process.env, ...env } });
  const output = { stdout: '', stderr: '' };
  for (const name of Object.keys(output)) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  const done = new Promise((resolve) => {
    child.on('close', (status, signal) => resolve({ status, signal, ...output }));
  });
  return Object.assign(done, { child });
}

export function mustRun(args, options) {
  const result = run(args, options);
  assert.equal(result.status, 0, result.stderr);
  return result.stdout;
}

/** Builds `lines` as the feed "feed.txt" into a new list, or into `list`. Returns the folder. */
export function buildList(lines, { list = join(scratch(), 'list'), args = [], ...options } = {}) {
  const feed = join(scratch(), 'feed.txt');
  writeFileSync(feed, `${lines.join('\n')}\n`);
  mustRun(['build', feed, '--list', list, ...args], options);
  return list;
}

export const listInfo = (list) => JSON.parse(mustRun(['info', '--list', list, '--json']));

export function checkUrls(list, urls) {
  const { stdout } = run(['check', '--list', list, '--json', '-'], { input: urls.join('\n') });
  return stdout.split('\n').filter(Boolean).map(JSON.parse);
}

export const verdicts = (list, urls) => checkUrls(list, urls).map(({ verdict }) => verdict);
