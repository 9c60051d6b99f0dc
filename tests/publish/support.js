// Reading a list's public files, and the clocks and cores that it is built with.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { binary, mustRun, scratch } from '../support/command.js';
import { publicFiles, readManifest } from '../support/lists.js';

export const newList = () => join(scratch(), 'list');

export const build = (list, args, options) =>
  JSON.parse(mustRun(['build', ...args, '--list', list, '--json'], options));

export function buildOnOneCore(list, args) {
  const [, core] = /Cpus_allowed_list:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'));
  const command = ['-c', core, binary, 'build', ...args, '--list', list];
  const { status, stderr } = spawnSync('taskset', command, { encoding: 'utf8' });
  assert.equal(status, 0, stderr);
}

const linesOf = (bytes) => `${bytes}`.split('\n').slice(0, -1);

/** The lines of the three files of plain text. */
export function plainText(list) {
  const { hosts, newest } = readManifest(list);
  const read = (folder, { sha256 }, extension) =>
    readFileSync(join(list, 'public', folder, `${sha256.slice(0, 32)}.${extension}`));
  return {
    hosts: linesOf(read('hosts', hosts, 'txt')),
    base: linesOf(gunzipSync(read('newest', newest.base, 'gz'))),
    changes: linesOf(read('hosts', newest.changes, 'txt')),
  };
}

/** The files of public/, replaced ones too, in which anyone could read the text. */
export const filesThatShow = (list, text) =>
  publicFiles(list).filter((name) => {
    const bytes = readFileSync(join(list, 'public', name));
    return (name.endsWith('.gz') ? gunzipSync(bytes) : bytes).includes(text);
  });
