// The two zips: fit for the stores, and able to carry a list.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { it } from 'node:test';
import { ask } from '../../extension/pages/ask.js';
import { root } from '../support/command.js';
import { CHROMIUM, FIREFOX, inBrowsers } from './support/browsers.js';
import { buildExtension } from './support/package.js';
import { serveThreats } from './support/threats.js';
import { startWeb } from './support/web.js';

const web = await startWeb();
const threats = await serveThreats();
const build = await buildExtension(threats.link);
// What is built in must protect before the list's server has ever answered.
threats.server.close();

const read = (...path) => readFileSync(join(build, ...path), 'utf8');
const scriptsOf = (browser) =>
  readdirSync(join(build, browser), { recursive: true }).filter((name) =>
    /\.(js|html)$/.test(name),
  );

it('passes web-ext lint with no remark', () => {
  const { stdout } = spawnSync(
    join(root, 'node_modules/.bin/web-ext'),
    ['lint', '--source-dir', join(build, 'firefox'), '--output', 'json', '--no-config-discovery'],
    { encoding: 'utf8', env: { ...process.env, NO_UPDATE_NOTIFIER: '1' } },
  );
  const { errors, warnings, notices } = JSON.parse(stdout);
  assert.deepEqual([...errors, ...warnings, ...notices], []);
});

it('ships the module as a file, and no code as Base64', () => {
  for (const browser of ['chromium', 'firefox']) {
    assert.ok(WebAssembly.validate(readFileSync(join(build, browser, 'urlsieve.wasm'))));
    for (const name of scriptsOf(browser)) {
      assert.doesNotMatch(read(browser, name), /[\w+/]{200}/, name);
    }
  }
});

it('asks for no permission that it does not use', () => {
  const uses = {
    declarativeNetRequestWithHostAccess: 'chrome.declarativeNetRequest.',
    unlimitedStorage: 'caches.open(',
    webRequestBlocking: '["blocking"]',
  };
  for (const browser of ['chromium', 'firefox']) {
    const code = read(browser, 'background.js');
    const { permissions } = JSON.parse(read(browser, 'manifest.json'));
    assert.deepEqual(
      permissions.filter((name) => !code.includes(uses[name] ?? `chrome.${name}.`)),
      [],
    );
  }
});

it('has a message for every name that its pages use', () => {
  const messages = JSON.parse(read('chromium/_locales/en/messages.json'));
  const code = scriptsOf('chromium')
    .map((name) => read('chromium', name))
    .join();
  const names = [
    ...code.matchAll(/(?:data-text=|\b(?:text|fact|button|getMessage)\()"(\w+)"/g),
  ].map((match) => match[1]);
  assert.ok(names.length > 50);
  assert.deepEqual(
    names.filter((name) => !messages[name]),
    [],
  );
});

it('reloads the extension when a page meets the background of another version', async (t) => {
  const reload = t.mock.fn();
  for (const [version, reloads] of [
    ['2.0', 0],
    ['1.0', 1],
    [undefined, 2],
  ]) {
    const sendMessage = async () => ({ version });
    globalThis.chrome = {
      runtime: { reload, sendMessage, getManifest: () => ({ version: '2.0' }) },
    };
    await ask('overview');
    assert.equal(reload.mock.callCount(), reloads);
  }
});

it('refuses to build in a list that it cannot verify', async () => {
  const other = await serveThreats();
  await assert.rejects(
    buildExtension(threats.link.replace(threats.server.url, other.server.url)),
    /cannot build the extension: .*sign/,
  );
  await assert.rejects(buildExtension(other.folder), /not https:\/\/host\/path\/#key=KEY/);
});

inBrowsers([CHROMIUM, FIREFOX], { build }, (browser) => {
  it('protects from the built-in list with no server and no first-run page', async () => {
    assert.deepEqual(
      (await browser.tabAddresses()).filter((url) => url.endsWith('welcome.html')),
      [],
    );
    const host = threats.newest();
    assert.equal((await browser.warned(web.url(host))).kind, 'unconfirmed');
    assert.deepEqual(web.reached(host), []);
    await browser.open(web.url(threats.clean()));
    assert.equal((await browser.ask('overview')).health, 'on');
  });
});
