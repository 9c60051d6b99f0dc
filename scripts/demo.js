// From a feed to a warning in the browser, all on this machine: node scripts/demo.js COMMAND FOLDER

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { open } from 'urlsieve';
import { launchChromium } from './chromium.js';

const LISTED_PAGE = 'http://secure-login.mybank.test/account/verify';
const EXAMPLES = [
  LISTED_PAGE,
  'http://www.parcel-redelivery.test/track',
  'http://pages.test/~mallory/signin/step2?next=1',
  'http://pages.test/~alice/',
  'http://mybank.test/',
];
const PATIENCE_MS = 120_000;

const [command, folder] = process.argv.slice(2);
const hasDisplay =
  process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY;

/** @param {string} path relative to this file */
const near = (path) => fileURLToPath(new URL(path, import.meta.url));

/** @param {string} title */
const step = (title) => console.log(`\n== ${title}`);

/** @param {string} list */
function buildList(list) {
  const details = [
    '--name',
    'Demo list',
    '--category',
    'phishing',
    '--contact',
    'mailto:appeals@lists.example',
  ];
  execFileSync(command, ['build', near('../filters/demo.txt'), '--list', list, ...details], {
    stdio: 'inherit',
  });
}

/**
 * @param {string} list
 * @returns {Promise<string>} its link
 */
async function serveList(list) {
  const server = spawn(command, ['serve', '--list', list, '--listen', '127.0.0.1:0'], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  process.on('exit', () => server.kill());
  for await (const link of createInterface({ input: server.stdout })) return link;
  throw new Error('urlsieve serve did not start');
}

/** @param {string} link */
async function checkExamples(link) {
  const list = await open(link);
  for (const { verdict, url, entry } of await list.checkMany(EXAMPLES)) {
    console.log(`${verdict.padEnd(7)}${url}${entry ? `  (entry: ${entry})` : ''}`);
  }
  list.close();
}

/** Stands in for every .test site. @returns {Promise<number>} its port */
async function serveSites() {
  const links = EXAMPLES.map((url) => `<li><a href="${url}">${url}</a>`).join('');
  const page = `<!doctype html><title>urlsieve demo</title><h1>A harmless demo page</h1><ul>${links}</ul>`;
  const server = createServer((_, response) =>
    response.setHeader('Content-Type', 'text/html').end(page),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return /** @type {import('node:net').AddressInfo} */ (server.address()).port;
}

/** @param {string} link */
async function showWarning(link) {
  execFileSync(process.execPath, [near('build-extension.js'), folder, link]);
  const browser = await launchChromium({
    extension: resolve(folder, 'chromium'),
    sites: `127.0.0.1:${await serveSites()}`,
    headless: !hasDisplay,
    defaultViewport: hasDisplay ? null : { width: 1000, height: 720 },
  });
  await browser.waitForTarget((target) => target.type() === 'service_worker', {
    timeout: PATIENCE_MS,
  });
  const [page] = await browser.pages();
  await page.goto('http://mybank.test/');
  await page.click(`a[href="${LISTED_PAGE}"]`);
  await page.waitForSelector('body[data-kind="phishing"]', { timeout: PATIENCE_MS });
  console.log(`${LISTED_PAGE} was stopped: "${await page.title()}"`);

  if (hasDisplay) {
    console.log('"Back to safety" leads to more links to try. Close the browser to end the demo.');
    await new Promise((resolve) => browser.once('disconnected', resolve));
  } else {
    const path = /** @type {const} */ (`${folder}/warning.png`);
    await page.screenshot({ path });
    await browser.close();
    console.log(`There is no display, so here is a screenshot: ${path}`);
  }
}

const list = join(folder, 'list');
await rm(list, { recursive: true, force: true });
await mkdir(folder, { recursive: true });

step('Building a list from filters/demo.txt');
buildList(list);
step('Serving it');
const link = await serveList(list);
console.log(link);
step('Checking URLs from Node.js');
await checkExamples(link);
step('Opening a listed page in Chromium');
await showWarning(link);
process.exit();
