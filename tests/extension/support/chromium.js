// Chromium with the extension, as a user installs it or as an administrator does.
import { execFileSync } from 'node:child_process';
import { createHash, createPublicKey } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { findChromium, launchChromium } from '../../../scripts/chromium.js';
import { scratch } from '../../support/command.js';
import { withMount } from './policy-mount.js';

/** Chromium names an extension by the hash of its key. */
const idOf = (bytes) =>
  createHash('sha256')
    .update(bytes)
    .digest('hex')
    .slice(0, 32)
    .replace(/./g, (digit) => String.fromCharCode(97 + Number.parseInt(digit, 16)));

function writeJson(path, value) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, JSON.stringify(value));
}

function installation(id, { profile, downloads, secureOrigins }, { args = [], ...options }) {
  writeJson(join(profile, 'Default/Preferences'), { download: { default_directory: downloads } });
  const secure = `--unsafely-treat-insecure-origin-as-secure=${secureOrigins}`;
  return {
    origin: `chrome-extension://${id}`,
    launch: (startUrls) =>
      launchChromium({ userDataDir: profile, args: [secure, ...args, ...startUrls], ...options }),
    // The menu is the system's and cannot be driven, so the worker is given the menu's event.
    async chooseLinkMenuItem({ page }, title) {
      const linkUrl = await page.$eval('a', ({ href }) => href);
      const target = await page
        .browser()
        .waitForTarget((one) => one.url().endsWith(`${id}/background.js`));
      const worker = await target.worker();
      await worker.evaluate(
        async (title, linkUrl) => {
          // Rejects unless the item exists.
          await chrome.contextMenus.update('check', { title });
          chrome.contextMenus.onClicked.dispatch({ menuItemId: 'check', linkUrl });
        },
        title,
        linkUrl,
      );
    },
    async stopBackground(control) {
      const session = await control.createCDPSession();
      await session.send('ServiceWorker.enable');
      await session.send('ServiceWorker.stopAllWorkers');
      await session.detach();
    },
  };
}

function pack(build) {
  const folder = join(build, 'chromium');
  const crx = `${folder}.crx`;
  if (!existsSync(crx)) {
    const options = ['--headless', '--no-sandbox', `--user-data-dir=${scratch()}`];
    execFileSync(findChromium(), [...options, `--pack-extension=${folder}`], { stdio: 'ignore' });
  }
  const key = createPublicKey(readFileSync(`${folder}.pem`)).export({
    type: 'spki',
    format: 'der',
  });
  const { version } = JSON.parse(readFileSync(join(folder, 'manifest.json')));
  return { id: idOf(key), crx, version };
}

/** Packed, since `--load-extension` installs anew at each start, which a user's browser does not. */
export function installInChromium(setup) {
  const { id, crx, version } = pack(setup.build);
  const source = { external_crx: crx, external_version: version };
  writeJson(join(setup.profile, `External Extensions/${id}.json`), source);
  return installation(id, setup, { ignoreDefaultArgs: ['--disable-default-apps'] });
}

export async function installInChromiumByPolicy(setup) {
  const { id, crx, version } = pack(setup.build);
  const store = createServer(({ url, headers }, response) => {
    if (url === '/urlsieve.crx') return response.end(readFileSync(crx));
    response.end(`<gupdate xmlns="http://www.google.com/update2/response" protocol="2.0">
      <app appid="${id}"><updatecheck codebase="http://${headers.host}/urlsieve.crx" version="${version}"/></app>
    </gupdate>`);
  });
  await once(store.listen(0, '127.0.0.1').unref(), 'listening');

  const etc = scratch();
  writeJson(join(etc, 'policies/managed/urlsieve.json'), {
    ExtensionInstallForcelist: [`${id};http://127.0.0.1:${store.address().port}/updates.xml`],
    // By default nothing may drive the pages of an extension that policy installed.
    DeveloperToolsAvailability: 1,
    '3rdparty': { extensions: { [id]: setup.policy ?? {} } },
  });
  return installation(id, setup, {
    executablePath: withMount(findChromium(), etc, '/etc/chromium'),
    // Inside the mount's namespace every user is root.
    args: ['--no-sandbox'],
    ignoreDefaultArgs: ['--disable-background-networking'],
  });
}
