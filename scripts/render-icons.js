// Renders extension/icons/*.svg to the PNG files that Chromium needs: node scripts/render-icons.js

import { fileURLToPath } from 'node:url';
import { launchChromium } from './chromium.js';

const SIZES = { on: [16, 32, 48, 128], stale: [16, 32], off: [16, 32] };

const icons = new URL('../extension/icons/', import.meta.url);
const browser = await launchChromium();
const page = await browser.newPage();
for (const [name, sizes] of Object.entries(SIZES)) {
  await page.goto(new URL(`${name}.svg`, icons).href);
  for (const size of sizes) {
    await page.setViewport({ width: size, height: size });
    const path = /** @type {const} */ (`${fileURLToPath(icons)}${name}-${size}.png`);
    await page.screenshot({ path, omitBackground: true });
  }
}
await browser.close();
