import { spawnSync } from 'node:child_process';
import { binary } from '../support/command.js';

export const MiB = 2 ** 20;
export const GiB = 2 ** 30;

/** The command under caps on the memory that it may allocate and on its processor time. */
export const capped = (args, { memory = 256 * MiB, seconds = 60 } = {}) => [
  'prlimit',
  [`--data=${memory}`, `--cpu=${seconds}`, binary, ...args],
];

export const runCapped = (args, { input, ...caps } = {}) =>
  spawnSync(...capped(args, caps), { input, encoding: 'utf8', maxBuffer: GiB });
