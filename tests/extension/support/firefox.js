// Firefox with the store's zip installed in its profile. The ESR accepts one that is unsigned.
import { cpSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import puppeteer from 'puppeteer-core';
import { findProgram } from '../../../scripts/chromium.js';
import { scratch } from '../../support/command.js';
import { withMount } from './policy-mount.js';
import { until } from './until.js';

const UUID = '0b1e55ed-0000-4000-8000-000000000001';

function withPolicy(firefox, id, policy) {
  const folder = scratch();
  const policies = { '3rdparty': { Extensions: { [id]: policy } } };
  writeFileSync(join(folder, 'policies.json'), JSON.stringify({ policies }));
  return withMount(firefox, folder, join(dirname(realpathSync(firefox)), 'distribution'));
}

/** Runs an expression in the browser's own window. */
async function inBrowserWindow({ connection }, expression) {
  const tree = await connection.send('browsingContext.getTree', { 'moz:scope': 'chrome' });
  const target = { context: tree.result.contexts[0].context };
  const { result } = await connection.send('script.evaluate', {
    expression,
    target,
    awaitPromise: true,
  });
  if (result.exceptionDetails) throw new Error(result.exceptionDetails.text);
}

export function installInFirefox(setup) {
  const { build, profile, downloads, secureOrigins, policy, webPort } = setup;
  const manifest = JSON.parse(readFileSync(join(build, 'firefox/manifest.json')));
  const { id } = manifest.browser_specific_settings.gecko;
  cpSync(join(build, 'urlsieve-firefox.zip'), join(profile, `extensions/${id}.xpi`));
  if (setup.allowsPrivateWindows) {
    const granted = { [id]: { permissions: ['internal:privateBrowsingAllowed'], origins: [] } };
    writeFileSync(join(profile, 'extension-preferences.json'), JSON.stringify(granted));
  }
  const firefox = findProgram('firefox-esr');
  return {
    origin: `moz-extension://${UUID}`,
    launch: (startUrls) =>
      puppeteer.launch({
        browser: 'firefox',
        executablePath: policy ? withPolicy(firefox, id, policy) : firefox,
        userDataDir: profile,
        timeout: 90_000,
        args: ['--remote-allow-system-access', ...startUrls],
        extraPrefsFirefox: {
          'xpinstall.signatures.required': false,
          'extensions.autoDisableScopes': 0,
          'extensions.webextensions.uuids': JSON.stringify({ [id]: UUID }),
          'network.dns.forceResolve': '127.0.0.1',
          'network.socket.forcePort': webPort ? `80=${webPort}` : '',
          'dom.security.https_first': false,
          'dom.disable_beforeunload': false,
          'network.proxy.type': 0,
          'network.prefetch-next': true,
          'dom.securecontext.allowlist': secureOrigins.map((url) => new URL(url).hostname).join(),
          'browser.download.folderList': 2,
          'browser.download.dir': downloads,
          'browser.download.alwaysOpenPanel': false,
        },
      }),
    async chooseLinkMenuItem({ page }, title) {
      await page.click('a', { button: 'right' });
      const choose = `{
        const menu = document.getElementById('contentAreaContextMenu');
        menu.activateItem(menu.querySelector('[label="${title}"]'));
      }`;
      await until(() => inBrowserWindow(page.browser(), choose).then(() => true));
    },
    // Puppeteer misses about one in ten of the tabs that an extension opens, so it is told again.
    async noticeTabs(browser) {
      const { result } = await browser.connection.send('browsingContext.getTree', { maxDepth: 0 });
      const known = (await browser.pages()).map((page) => page.mainFrame()._id);
      for (const tab of result.contexts.filter(({ context }) => !known.includes(context))) {
        browser.connection.emit('browsingContext.contextCreated', tab);
      }
    },
    stopBackground: (control) =>
      inBrowserWindow(
        control.browser(),
        `WebExtensionPolicy.getByID('${id}').extension.terminateBackground({ disableResetIdleForTest: true })`,
      ),
  };
}
