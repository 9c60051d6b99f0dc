// The runtimes that `make runtimes` installs.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const { arch } = process;
const PATHS = {
  bun: `@oven/bun-linux-${arch === 'arm64' ? 'aarch64' : arch}/bin/bun`,
  deno: `@deno/linux-${arch}-glibc/deno`,
  node: `node-linux-${arch}/bin/node`,
  workerd: `@cloudflare/workerd-linux-${arch === 'x64' ? '64' : arch}/bin/workerd`,
};

export function programOf(runtime) {
  const path = fileURLToPath(new URL(`node_modules/${PATHS[runtime]}`, import.meta.url));
  assert.ok(existsSync(path), `${runtime} is missing: run make runtimes`);
  return path;
}
