// Every relative link in the README and the manual leads to a file, and to a heading if it names one.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { root } from '../support/command.js';
import { pages } from './pages.js';

/** As GitHub makes them. */
const anchorsOf = ({ prose }) =>
  prose.match(/(?<=^#+ ).*/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  );

function resolves(from, link) {
  const [path, anchor] = link.split('#');
  const name = path ? join(dirname(from), path) : from;
  const page = pages.find((other) => other.name === name);
  return existsSync(join(root, name)) && (!anchor || !page || anchorsOf(page).includes(anchor));
}

for (const { name, prose } of pages) {
  const links = prose.replace(/`.*?`/g, '').match(/(?<=\]\()(?![a-z]+:)[^)\s]+/g);
  if (!links) continue;
  test(name, () => {
    assert.deepEqual(
      links.filter((link) => !resolves(name, link)),
      [],
    );
  });
}
