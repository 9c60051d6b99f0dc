// Starts the Chromium on PATH with .test names pointed at loopback and no others resolved, for the demo and the tests.

import { execFileSync } from 'node:child_process';
import puppeteer from 'puppeteer-core';

/** @param {string[]} names */
export function findProgram(...names) {
  const lookUp = 'for name; do command -v "$name" && exit; done; true';
  const path = execFileSync('sh', ['-c', lookUp, 'sh', ...names], { encoding: 'utf8' }).trim();
  if (!path) throw new Error(`${names.join(' or ')} is not on PATH`);
  return path;
}

export const findChromium = () => findProgram('chromium', 'chromium-browser');

// Chromium refuses to start as root with its sandbox on.
const sandboxOptions = process.getuid?.() === 0 ? ['--no-sandbox'] : [];

/**
 * @param {import('puppeteer-core').LaunchOptions & { extension?: string, sites?: string }} options
 *   `sites` is where .test names lead, with a port or without
 */
export function launchChromium({ extension, sites = '127.0.0.1', args = [], ...options } = {}) {
  return puppeteer.launch({
    executablePath: findChromium(),
    enableExtensions: true,
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--disable-component-update',
      '--no-proxy-server',
      `--host-resolver-rules=MAP *.test ${sites}, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
      ...(extension ? [`--load-extension=${extension}`] : []),
      ...sandboxOptions,
      ...args,
    ],
    ...options,
  });
}
