// The installed package, bundled, in Chromium, with the list on another origin.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { after, test } from 'node:test';
import { buildSync } from 'esbuild';
import { launchChromium } from '../../scripts/chromium.js';
import { buildList } from '../support/command.js';
import { startServer } from '../support/serve.js';
import { expected, feed } from './consumer/exercise.js';
import { installPackage, packPackage } from './support.js';

const [bundle] = buildSync({
  absWorkingDir: installPackage(packPackage()),
  entryPoints: ['web.js'],
  bundle: true,
  minify: true,
  write: false,
}).outputFiles;

const site = createServer((request, response) => {
  const isScript = request.url === '/web.js';
  response.writeHead(200, {
    'Content-Type': isScript ? 'text/javascript' : 'text/html',
    // All that docs/package.md asks of a page.
    'Content-Security-Policy': "script-src 'self' 'wasm-unsafe-eval'",
  });
  response.end(isScript ? bundle.text : '<!doctype html><script src="/web.js"></script>');
});
await once(site.listen(0, '127.0.0.1'), 'listening');
const lists = await startServer(buildList(feed));
const browser = await launchChromium();
after(() => Promise.all([browser.close(), lists.stop(), site.close()]));

const page = await browser.newPage();
await page.goto(`http://127.0.0.1:${site.address().port}/`);

test('in a page', async () => {
  assert.deepEqual(await page.evaluate((link) => globalThis.exercise(link), lists.link), expected);
});

test('in a worker', async () => {
  const found = await page.evaluate((link) => {
    const worker = new Worker('/web.js');
    worker.postMessage(link);
    return new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = ({ message }) => reject(new Error(message));
    });
  }, lists.link);
  assert.deepEqual(found, expected);
});
