// Running the programs that are timed.
import { execFileSync, spawnSync } from 'node:child_process';
import { closeSync, openSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { root, scratch } from '../support/command.js';

export const output = (program, ...args) =>
  execFileSync(program, args, { cwd: root, encoding: 'utf8' });

export function make(target) {
  output('make', '-s', target);
  return join(root, target);
}

/** Each gets a process of its own, since the engine slows down once it has seen other workloads. */
export const outputOfScript = (script, ...args) =>
  JSON.parse(
    output(
      process.execPath,
      '--expose-gc',
      '--max-old-space-size=12000',
      `tests/bench/${script}`,
      ...args,
    ),
  );

/** A whole command's time in ms and its peak memory in MB. Its output goes to a file. */
export function timeCommand(command, { input = '/dev/null', statuses = [0] } = {}) {
  const folder = scratch();
  const [usage, printed] = [join(folder, 'usage'), join(folder, 'output')];
  const stdio = [openSync(input, 'r'), openSync(printed, 'w'), 'pipe'];
  const start = performance.now();
  const { status, stderr } = spawnSync('time', ['-q', '-f', '%M', '-o', usage, ...command], {
    stdio,
    env: { ...process.env, LC_ALL: 'C' },
  });
  const ms = performance.now() - start;
  stdio.slice(0, 2).forEach(closeSync);
  rmSync(printed);
  if (!statuses.includes(status)) throw new Error(`${command.join(' ')} failed: ${stderr}`);
  return { ms, megabytes: (Number(readFileSync(usage, 'utf8')) * 1024) / 1e6 };
}

export const bestOf = (rounds, run) =>
  Array.from({ length: rounds }, (_, round) => run(round)).sort((a, b) => a.ms - b.ms)[0];
