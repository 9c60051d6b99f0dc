// Copies of the project, and programs run as they would be on somebody else's machine.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, scratch } from '../support/command.js';

// `make test` and `npm test` pass their own settings down.
const plainEnvironment = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(MAKE|MFLAGS|npm_package|NODE_TEST)/.test(name),
  ),
);

export function output(program, args, { env, ...options } = {}) {
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    encoding: 'utf8',
    env: { ...plainEnvironment, ...env },
    ...options,
  });
  assert.equal(status, 0, `${program} ${args.join(' ')}: ${error ?? stdout + stderr}`);
  return stdout;
}

/** An environment in which these programs fail. */
export function without(...programs) {
  const folder = scratch();
  for (const name of programs) {
    const script = `#!/bin/sh\necho ${name} was needed >&2\nexit 127\n`;
    writeFileSync(join(folder, name), script, { mode: 0o755 });
  }
  return { PATH: `${folder}:${process.env.PATH}` };
}

/** What a clone would hold if everything were committed. */
export function copyOfProject() {
  const copy = scratch();
  const names = output('git', ['ls-files', '-coz', '--exclude-standard'], { cwd: root });
  for (const name of names.split('\0')) {
    if (name && existsSync(join(root, name))) cpSync(join(root, name), join(copy, name));
  }
  return copy;
}

/** A new project, with the files of consumer/, that has installed `source` and no compiler. */
export function installPackage(source) {
  const cwd = scratch();
  cpSync(join(root, 'tests/install/consumer'), cwd, { recursive: true });
  writeFileSync(join(cwd, 'package.json'), '{ "type": "module" }');
  const env = without('cc', 'gcc', 'clang', 'emcc', 'make', 'tsc');
  output('npm', ['install', '--offline', '--no-audit', '--cache', scratch(), source], { cwd, env });
  return cwd;
}

export function packPackage() {
  const folder = scratch();
  const packed = output('npm', ['pack', '--json', '--pack-destination', folder], { cwd: root });
  return join(folder, JSON.parse(packed)[0].filename);
}
