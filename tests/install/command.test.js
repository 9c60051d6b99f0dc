// `make install` from a fresh copy, which is deleted before anything installed is used.
import assert from 'node:assert/strict';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { root, scratch } from '../support/command.js';
import { copyOfProject, output, without } from './support.js';

const copy = copyOfProject();
const stage = join(scratch(), 'with a blank');
const prefix = join(scratch(), 'prefix');
const make = (target) =>
  output('make', ['-j2', target, 'CFLAGS=-O0', `PREFIX=${prefix}`, `DESTDIR=${stage}`], {
    cwd: copy,
    env: without('node', 'npm', 'npx', 'emcc'),
  });
const staged = () => output('find', [stage, '!', '-type', 'd', '-printf', '%f\n']);

make('install');
cpSync(join(stage, prefix), prefix, { recursive: true, verbatimSymlinks: true });
writeFileSync(join(stage, prefix, 'bin/other'), '');
make('uninstall');
rmSync(copy, { recursive: true });

const cwd = scratch();
const env = {
  PATH: `${prefix}/bin:${process.env.PATH}`,
  PKG_CONFIG_PATH: `${prefix}/lib/pkgconfig`,
  LD_LIBRARY_PATH: `${prefix}/lib`,
  HOME: scratch(),
};
const shell = (script) => output('sh', ['-ec', script], { cwd, env });

const commands = shell('urlsieve --help').match(/(?<=^ {2})\w+(?= {2})/gm);
const optionsIn = (text) => [...new Set(text.match(/(?<=^ +)--[\w-]+/gm))].sort();
const optionsOf = (command) => optionsIn(shell(`urlsieve ${command} --help`));

test('uninstall removes all that was installed, and nothing else', () => {
  assert.equal(staged(), 'other\n');
});

test('the command builds and checks, with its protections built in', () => {
  const printed = shell(`printf 'bad.example\ngithub.com\n' | urlsieve build - --list list >&2
    urlsieve check --list list bad.example github.com | cut -f1`);
  assert.equal(printed, 'listed\nclean\n');
});

test('the default configuration and the manual are there', () => {
  const read = (...parts) => readFileSync(join(...parts), 'utf8');
  assert.equal(read(prefix, 'share/urlsieve/default.ini'), read(root, 'filters/default.ini'));
  assert.equal(read(prefix, 'share/doc/urlsieve/feeds.md'), read(root, 'docs/feeds.md'));
});

for (const [kind, compiler, flags] of [
  ['shared', 'cc', ''],
  ['static', 'cc -static', '--static'],
]) {
  test(`a program links the ${kind} library through pkg-config`, () => {
    cpSync(join(root, 'examples/visited.c'), join(cwd, 'visited.c'));
    const printed = shell(`${compiler} visited.c $(pkg-config ${flags} --cflags --libs urlsieve)
      printf 'a\nb\na\n' | ./a.out ${kind}.filter`);
    assert.equal(printed, 'a\nb\n');
  });
}

test('the command takes every option that its help names', () => {
  for (const command of commands) {
    for (const option of optionsOf(command)) {
      assert.doesNotMatch(shell(`urlsieve ${command} ${option} 2>&1 || true`), /has no option/);
    }
  }
});

test('the manual page has every command with its options, and no warning', () => {
  const page = shell(`MANPATH=${prefix}/share/man MANWIDTH=2000 man --warnings urlsieve 2>&1`);
  assert.doesNotMatch(page, /warning/);
  for (const command of commands) {
    const [, section] = page.match(new RegExp(`^ {3}${command}\n(.*?)^ {0,3}\\w`, 'ms'));
    assert.deepEqual(optionsIn(section), optionsOf(command), command);
  }
});

describe('completions', () => {
  mkdirSync(join(cwd, 'my-folder'));
  writeFileSync(join(cwd, 'my-feed.txt'), '');
  const completed = {
    bu: 'build',
    'build --fal': 'build --false-hit-rate',
    'build --category ph': 'build --category phishing',
    'build --format=dn': 'build --format=dnsmasq',
    'build my-fe': 'build my-feed.txt',
    'build --protect my-fe': 'build --protect my-feed.txt',
    'check --list my-f': 'check --list my-folder',
    'check --j': 'check --json',
  };
  const expected = Object.values(completed);
  const withoutSuffix = (line) => line.replace(/[/=]$/, '');

  const setUps = {
    'bash --norc': `. ${prefix}/share/bash-completion/completions/urlsieve`,
    'zsh -f': `fpath+=${prefix}/share/zsh/site-functions; autoload compinit; compinit -uD`,
  };
  for (const [name, setUp] of Object.entries(setUps)) {
    test(name, () => {
      const typed = Object.keys(completed).map((start) => `urlsieve ${start}\t`);
      const input = [setUp, 'urlsieve() { echo "got:$*:"; }', ...typed, 'exit\n'].join('\n');
      const options = { cwd, env: { ...env, TERM: 'xterm' }, input, timeout: 60_000 };
      const screen = output('script', ['-qec', name, '/dev/null'], options);
      assert.deepEqual(screen.match(/(?<=got:)[^$:]+/g).map(withoutSuffix), expected);
    });
  }

  test('fish', () => {
    const file = `${prefix}/share/fish/vendor_completions.d/urlsieve.fish`;
    const found = Object.keys(completed).map((start) => {
      const script = `source ${file}; complete -C 'urlsieve ${start}'`;
      const offers = output('fish', ['--no-config', '-c', script], { cwd, env });
      return start.replace(/\S+$/, withoutSuffix(offers.replace(/\t.*/g, '').trim()));
    });
    assert.deepEqual(found, expected);
  });
});
