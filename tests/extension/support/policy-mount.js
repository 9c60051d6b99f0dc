// Browsers read policy from fixed folders. A private mount shows one browser another folder there.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from '../../support/command.js';

const UNSHARE = ['--map-root-user', '--mount'];

const probe = spawnSync('unshare', [...UNSHARE, 'mount', '--bind', scratch(), scratch()]);

/** For a test's `skip` option. */
export const lacksMounts =
  probe.status !== 0 && 'policy needs `unshare --mount`, which is refused here';

/** @returns a program that runs `program` with `folder` in the place of `target` */
export function withMount(program, folder, target) {
  const wrapper = join(scratch(), 'browser');
  const inner = `mount --bind "${folder}" "${target}" && exec "${program}" "$@"`;
  writeFileSync(
    wrapper,
    `#!/bin/sh\nexec unshare ${UNSHARE.join(' ')} sh -c '${inner}' sh "$@"\n`,
    { mode: 0o755 },
  );
  return wrapper;
}
