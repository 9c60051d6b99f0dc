// The README and the manual, taken apart.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../support/command.js';

const BLOCK = /^```(\w*) *(.*?)\n(.*?)^```$/gms;

const pagesIn = (folder) =>
  readdirSync(join(root, folder))
    .filter((name) => name.endsWith('.md'))
    .map((name) => join(folder, name));

export const pages = [...pagesIn('.'), ...pagesIn('docs')].map((name) => {
  const text = readFileSync(join(root, name), 'utf8');
  const blocks = [...text.matchAll(BLOCK)].map(({ 1: language, 2: mark, 3: code, index }) => {
    return { language, mark, code, line: text.slice(0, index).split('\n').length };
  });
  return { name, blocks, prose: text.replace(BLOCK, '') };
});
