// What the extension costs in a real browser: the delay to a clean navigation, and the time from
// its background's start to a usable filter.
import { setTimeout as sleep } from 'node:timers/promises';
import { launchChromium } from '../../scripts/chromium.js';
import { Browser, CHROMIUM } from '../extension/support/browsers.js';
import { buildExtension } from '../extension/support/package.js';
import { startWeb } from '../extension/support/web.js';
import { serveStatic } from '../support/static-server.js';

const NAVIGATIONS = 300;
const STARTS = 21;

/** The lower quartile: other work on the machine only ever adds time. */
const typical = (values) => values.toSorted((a, b) => a - b)[values.length >> 2];

/** Milliseconds from the start of a navigation to the first byte of its answer. */
async function navigate(page, url) {
  await page.goto(url);
  return page.evaluate(() => performance.getEntriesByType('navigation')[0].responseStart);
}

/** The same pages in a browser with the extension and in one without, by turns. */
async function addedToNavigation(browser) {
  const web = await startWeb();
  const bare = await launchChromium();
  try {
    const pages = [await browser.puppeteer.newPage(), await bare.newPage()];
    const times = [[], []];
    for (let i = 0; i < NAVIGATIONS; i++) {
      for (const side of i % 2 ? [0, 1] : [1, 0]) {
        times[side].push(
          await navigate(pages[side], web.url(`news.test/2027/story-${i}?from=home`)),
        );
      }
    }
    return typical(times[0]) - typical(times[1]);
  } finally {
    await bare.close();
  }
}

async function filterReady(browser) {
  const times = [];
  for (let i = 0; i < STARTS; i++) {
    await browser.stopBackground();
    await sleep(200);
    times.push((await browser.ask('overview')).startUpMs);
  }
  return typical(times);
}

export async function measure({ list }) {
  const server = await serveStatic(list);
  const browser = new Browser();
  const row = (name, ours, limit) => ({ group: 'extension', name, unit: 'ms', ours, limit });
  try {
    await browser.start(CHROMIUM, { build: await buildExtension() });
    await browser.ask('addList', server.link);
    await browser.closeTabs();
    return [
      row('added to a clean navigation when warm', await addedToNavigation(browser), 1),
      row("filter ready after a worker's start", await filterReady(browser), 40),
    ];
  } finally {
    await browser.close();
    server.close();
  }
}
