// Chromium with the extension, as a user installs it or as an administrator does.
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { findChromium, launchChromium } from '../../../scripts/chromium.js';
import { packExtension } from '../../../scripts/pack-extension.js';
import { scratch } from '../../support/command.js';
import { withMount } from './policy-mount.js';

function writeJson(path, value) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, JSON.stringify(value));
}

function installation(id, setup, { args = [], ...options }) {
  const { profile, downloads, secureOrigins, webPort, trustedKey } = setup;
  writeJson(join(profile, 'Default/Preferences'), {
    download: { default_directory: downloads },
    ...(setup.allowsPrivateWindows && { extensions: { settings: { [id]: { incognito: true } } } }),
  });
  const sites = webPort && `127.0.0.1:${webPort}`;
  const trust = trustedKey ? [`--ignore-certificate-errors-spki-list=${trustedKey}`] : [];
  const secure = `--unsafely-treat-insecure-origin-as-secure=${secureOrigins}`;
  return {
    origin: `chrome-extension://${id}`,
    launch: (startUrls) =>
      launchChromium({
        userDataDir: profile,
        sites,
        args: [secure, ...trust, ...args, ...startUrls],
        ...options,
      }),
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

function pack(build, hostedAt = '') {
  const { version } = JSON.parse(readFileSync(join(build, 'chromium/manifest.json')));
  const packed = packExtension(build, { version, keyPath: join(build, 'key.pem'), hostedAt });
  return { ...packed, crx: join(build, 'urlsieve.crx'), version };
}

/** Packed, since `--load-extension` installs anew at each start, which a user's browser does not. */
export function installInChromium(setup) {
  const { id, crx, version } = pack(setup.build);
  const source = { external_crx: crx, external_version: version };
  writeJson(join(setup.profile, `External Extensions/${id}.json`), source);
  return installation(id, setup, { ignoreDefaultArgs: ['--disable-default-apps'] });
}

export async function installInChromiumByPolicy(setup) {
  const store = createServer(({ url }, response) => {
    const name = url.startsWith('/urlsieve.crx') ? 'urlsieve.crx' : 'updates.xml';
    response.end(readFileSync(join(setup.build, name)));
  });
  await once(store.listen(0, '127.0.0.1').unref(), 'listening');
  const { id, updateUrl } = pack(setup.build, `http://127.0.0.1:${store.address().port}/`);

  const etc = scratch();
  writeJson(join(etc, 'policies/managed/urlsieve.json'), {
    ExtensionInstallForcelist: [`${id};${updateUrl}`],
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
