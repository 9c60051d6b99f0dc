// The package as its users get it.
import assert from 'node:assert/strict';
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { after, describe, test } from 'node:test';
import { buildList, root, scratch } from '../support/command.js';
import { startServer } from '../support/serve.js';
import { expected, feed } from './consumer/exercise.js';
import { copyOfProject, installPackage, output, packPackage } from './support.js';

function installFromGit() {
  const cwd = copyOfProject();
  const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.com'];
  for (const args of [['init'], ['add', '.'], [...author, 'commit', '-m', 'Copy']]) {
    output('git', args, { cwd });
  }
  const project = installPackage(`git+file://${cwd}`);
  rmSync(cwd, { recursive: true });
  return project;
}

const server = await startServer(buildList(feed));
after(() => server.stop());
const projects = { 'npm pack': installPackage(packPackage()), 'a git URL': installFromGit() };

for (const [source, cwd] of Object.entries(projects)) {
  describe(`from ${source}`, () => {
    test('it needs no other package, and brings no C', () => {
      const names = readdirSync(join(cwd, 'node_modules'), { recursive: true });
      assert.deepEqual(
        names.filter(
          (name) => !/^(urlsieve|\.bin|\.package-lock)/.test(name) || /\.[ch]$/.test(name),
        ),
        [],
      );
    });

    test('npx finds its command', () => {
      const args = ['--offline', 'urlsieve', 'check', '--list', server.link, 'fine.example'];
      const env = { XDG_CACHE_HOME: scratch() };
      assert.equal(output('npx', args, { cwd, env }), 'clean\tfine.example\n');
    });

    for (const script of ['imports.js', 'requires.cjs']) {
      test(script, () => {
        const printed = output(process.execPath, [script, server.link], { cwd });
        assert.deepEqual(JSON.parse(printed), expected);
      });
    }
  });
}

const nodeTypes = join(root, 'node_modules/@types');
const consumers = {
  'Node.js without the DOM': `--module nodenext --lib es2022 --types node typed.mts typed.cts`,
  'a page without Node.js': '--module nodenext --lib es2022,dom typed.mts',
  'a bundled worker': '--module preserve --lib es2022,webworker typed.mts',
};
for (const [name, options] of Object.entries(consumers)) {
  test(`its types compile for ${name}`, () => {
    const args = `--noEmit --strict --target es2022 --skipDefaultLibCheck ${options}`.split(' ');
    const roots = args.includes('node') ? ['--typeRoots', nodeTypes] : [];
    const tsc = join(root, 'node_modules/.bin/tsc');
    assert.equal(output(tsc, [...args, ...roots], { cwd: projects['a git URL'] }), '');
  });
}
