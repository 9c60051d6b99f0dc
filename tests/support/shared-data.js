// Real feeds and vectors, read in place from ../shared when it is there.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { root } from './command.js';

export const sharedPath = (...parts) => join(root, '../shared', ...parts);
export const hasShared = existsSync(sharedPath('data'));

/** Test options that skip, and say so, without the data. */
export const needsShared = { skip: !hasShared && '../shared is not here' };

export function readLines(path) {
  const bytes = readFileSync(path);
  return (path.endsWith('.gz') ? gunzipSync(bytes) : bytes).toString().split('\n').filter(Boolean);
}
