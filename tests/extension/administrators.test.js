// The policies of docs/administrators.md, with the files that `make extension` packs.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import {
  createReadStream,
  mkdirSync,
  readFileSync,
  realpathSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { it } from 'node:test';
import puppeteer from 'puppeteer-core';
import { findChromium, findProgram, launchChromium } from '../../scripts/chromium.js';
import { root, scratch } from '../support/command.js';
import { inBrowsers } from './support/browsers.js';
import { lacksMounts, withMount } from './support/policy-mount.js';
import { serveThreats } from './support/threats.js';
import { until } from './support/until.js';
import { startWeb } from './support/web.js';

const web = await startWeb();
const threats = await serveThreats();
const build = scratch();
const intranet = createServer(({ url }, response) => {
  const name = url.split('?')[0].replace('urlsieve.xpi', 'urlsieve-firefox.zip');
  createReadStream(join(build, name)).pipe(response);
});
await once(intranet.listen(0, '127.0.0.1').unref(), 'listening');
const hostedAt = `http://127.0.0.1:${intranet.address().port}/`;
const key = join(scratch(), 'key.pem');

/** @returns the id that the build prints */
function pack(folder, address) {
  const args = [
    join(root, 'scripts/build-extension.js'),
    folder,
    '--key',
    key,
    '--hosted-at',
    address,
  ];
  return /\b[a-p]{32}\b/.exec(execFileSync(process.execPath, args, { stdio: 'pipe' }))[0];
}
const id = pack(build, hostedAt);

const [chromiumPolicy, firefoxPolicy] = [
  ...readFileSync(join(root, 'docs/administrators.md'), 'utf8')
    .replaceAll('EXTENSION_ID', id)
    .replaceAll('https://intranet.example/urlsieve/', hostedAt)
    .replaceAll('https://lists.example/main/#key=KEY', threats.link)
    .matchAll(/```json\n(.*?)```/gs),
].map((match) => JSON.parse(match[1]));

/** @returns a program that runs `browser` with `policy` at `path` under `target` */
function withPolicy(browser, target, path, policy) {
  const folder = scratch();
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), JSON.stringify(policy));
  return withMount(browser, folder, target);
}

const chromium = {
  name: 'Chromium by policy',
  skip: lacksMounts,
  install: () => ({
    origin: `chrome-extension://${id}`,
    launch: () =>
      launchChromium({
        executablePath: withPolicy(
          findChromium(),
          '/etc/chromium',
          'policies/managed/urlsieve.json',
          {
            ...chromiumPolicy,
            DeveloperToolsAvailability: 1,
          },
        ),
        args: ['--no-sandbox'],
        ignoreDefaultArgs: ['--disable-background-networking'],
      }),
  }),
};

const firefox = {
  name: 'Firefox',
  skip: lacksMounts,
  install() {
    const program = findProgram('firefox-esr');
    const distribution = join(dirname(realpathSync(program)), 'distribution');
    const [name] = Object.keys(firefoxPolicy.policies.ExtensionSettings);
    const uuid = crypto.randomUUID();
    const options = {
      browser: 'firefox',
      executablePath: withPolicy(program, distribution, 'policies.json', firefoxPolicy),
      args: ['--remote-allow-system-access'],
      timeout: 90_000,
      extraPrefsFirefox: {
        'xpinstall.signatures.required': false,
        'extensions.webextensions.uuids': JSON.stringify({ [name]: uuid }),
        'network.dns.forceResolve': '127.0.0.1',
        'network.proxy.type': 0,
      },
    };
    return { origin: `moz-extension://${uuid}`, launch: () => puppeteer.launch(options) };
  },
};

it('keeps the id from build to build, keeps the key private, and refuses a bad address', () => {
  assert.equal(pack(scratch(), 'https://intranet.example/elsewhere'), id);
  assert.equal(statSync(key).mode & 0o077, 0);
  assert.throws(() => pack(scratch(), 'intranet.example'), /HOSTED_AT is intranet.example, not/);
});

inBrowsers([chromium, firefox], { build }, (browser, kind) => {
  it('is installed by the manual’s policy, and stops a listed site before the request', async () => {
    await until(async () => (await browser.ask('overview')).health === 'on');
    const host = threats.older();
    assert.doesNotMatch((await browser.warned(web.url(host))).text, /I understand the risk/);
    assert.deepEqual(web.reached(host), []);
  });

  it('leaves no private window unprotected', async () => {
    const host = threats.older();
    const url = web.url(host);
    await browser.withApis(
      (url) => chrome.windows.create({ url, incognito: true }).then(() => {}),
      url,
    );
    if (kind === firefox) {
      await until(async () =>
        (await browser.tabAddresses()).some((one) => one.endsWith(`#${url}`)),
      );
      const options = await browser.open(browser.address('options.html'));
      await options.showsText('#health', 'Protection is on');
      assert.equal(
        await options.read(() => document.getElementById('private-windows').hidden),
        true,
      );
    } else {
      const page = await (await browser.puppeteer.waitForTarget((one) => one.url() === url)).page();
      await until(() => page.evaluate(() => document.body.textContent.includes('urlsieve')));
    }
    assert.deepEqual(web.reached(host), []);
  });
});
