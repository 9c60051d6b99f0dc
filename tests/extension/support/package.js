// The extension as `make extension` packs it.
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { root, scratch } from '../../support/command.js';

/** @returns the folder that holds chromium/, firefox/ and the two zips */
export async function buildExtension(link = '') {
  const folder = scratch();
  const script = join(root, 'scripts/build-extension.js');
  await promisify(execFile)(process.execPath, [script, folder, link]);
  return folder;
}
