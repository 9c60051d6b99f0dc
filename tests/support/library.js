// Compiles C against the libraries as a user would, through a pkg-config file.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { root, scratch } from './command.js';

export const build = join(root, 'build');

export const output = (program, args, options) =>
  execFileSync(program, args, { encoding: 'utf8', cwd: root, ...options });

/** Returns the program's path. */
export function compile(source, { compiler = 'cc', isStatic = false, library = 'urlsieve' } = {}) {
  const flags = output('pkg-config', [
    `--define-variable=includedir=${join(root, 'include')}`,
    `--define-variable=libdir=${build}`,
    ...(isStatic ? ['--static'] : []),
    ...['--cflags', '--libs', join(build, `${library}.pc`)],
  ]);
  const program = join(scratch(), 'program');
  const linking = isStatic ? '-static' : `-Wl,-rpath,${build}`;
  const strict = ['-Wall', '-Wextra', '-Wpedantic', '-Werror'];
  output(compiler, [...strict, source, ...flags.trim().split(' '), linking, '-o', program]);
  return program;
}
