// Starts the Chromium on PATH with every name pointed at loopback, for the demo and the tests.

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
export const sandboxOptions = process.getuid?.() === 0 ? ['--no-sandbox'] : [];

/** @param {import('puppeteer-core').LaunchOptions & { extension?: string }} options */
export function launchChromium({ extension, args = [], ...options } = {}) {
  return puppeteer.launch({
    executablePath: findChromium(),
    enableExtensions: true,
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--disable-component-update',
      '--no-proxy-server',
      '--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
      ...(extension ? [`--load-extension=${extension}`] : []),
      ...sandboxOptions,
      ...args,
    ],
    ...options,
  });
}
