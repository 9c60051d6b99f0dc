// `make demo`, with no display.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { it } from 'node:test';
import { binary, root, scratch } from '../support/command.js';

it('goes from the demo feed to a screenshot of the warning, and exits', () => {
  const folder = scratch();
  const output = execFileSync(process.execPath, [join(root, 'scripts/demo.js'), binary, folder], {
    encoding: 'utf8',
    stdio: 'pipe',
    env: { ...process.env, DISPLAY: '', WAYLAND_DISPLAY: '' },
  });
  assert.match(output, /^listed http:\/\/pages\.test\/~mallory\//m);
  assert.match(output, /^clean +http:\/\/pages\.test\/~alice\/$/m);
  assert.match(output, /was stopped: "This site may steal your passwords"/);
  assert.equal(readFileSync(join(folder, 'warning.png')).toString('latin1', 1, 4), 'PNG');
});
