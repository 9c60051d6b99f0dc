// What an administrator sets, through each browser's own policy files.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { CHROMIUM_BY_POLICY, FIREFOX, inBrowsers } from './support/browsers.js';
import { buildExtension } from './support/package.js';
import { serveThreats } from './support/threats.js';
import { until } from './support/until.js';
import { startWeb } from './support/web.js';

const web = await startWeb();
const threats = await serveThreats();
const [allowed, blocked] = [threats.newest(), threats.clean()];
const policy = {
  lists: [threats.link],
  allowedSites: [allowed],
  blockedSites: [blocked, 'not a site'],
  preventGoingOn: true,
  lockSettings: true,
  supportLink: 'https://help.example/urlsieve',
};

inBrowsers([CHROMIUM_BY_POLICY, FIREFOX], { build: await buildExtension(), policy }, (browser) => {
  it('protects with no step by the user, and offers help but no way on', async () => {
    await until(async () => (await browser.ask('overview')).health === 'on');
    assert.equal(
      (await browser.tabAddresses()).filter((url) => url.endsWith('welcome.html')).length,
      0,
    );
    const host = threats.older();
    const { text } = await browser.warned(web.url(host));
    assert.match(text, /Get help\s+https:\/\/help\.example\/urlsieve/);
    assert.doesNotMatch(text, /I understand the risk/);
    await assert.rejects(browser.ask('goOn', web.url(host), host), /does not allow this/);
    assert.deepEqual(web.reached(host), []);
  });

  it('applies the allowed and blocked sites', async () => {
    await browser.open(web.url(allowed));
    assert.equal((await browser.warned(web.url(blocked))).kind, 'blocked_policy');
    assert.deepEqual(web.reached(blocked), []);
  });

  it('locks the settings, and names a site that it cannot use', async () => {
    const options = await browser.open(browser.address('options.html#sites'));
    await options.showsText('#managed', 'Your organisation manages');
    await options.showsText('#policy-sites', '“not a site” cannot be used');
    const editable = await options.read(() =>
      [...document.querySelectorAll('form, #list-rows button')]
        .filter((node) => !node.closest(':not(section)[hidden]'))
        .map(({ id }) => id),
    );
    assert.deepEqual(editable, ['check-form']);
    await assert.rejects(browser.ask('removeList', threats.link), /does not allow this/);
    await assert.rejects(browser.ask('addSites', 'allowedSites', blocked), /does not allow this/);
  });

  it('holds the browser’s first request to the policy', async () => {
    await browser.restart(web.url(blocked));
    const tab = await browser.findTab(`#${web.url(blocked)}`);
    assert.equal((await tab.showsWarning(web.url(blocked))).kind, 'blocked_policy');
    assert.deepEqual(web.reached(blocked), []);
  });

  it('disregards settings that the user made before the lock', async () => {
    const host = threats.older();
    await browser.withApis(
      (host) => chrome.storage.local.set({ settings: { allowedSites: [host] } }),
      host,
    );
    await browser.stopBackground();
    assert.equal((await browser.warned(web.url(host))).kind, 'malware');
  });
});
