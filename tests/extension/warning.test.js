// The warning page: what it says, the ways off it, and what a web page cannot do with it.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { CHROMIUM, FIREFOX, inBrowsers } from './support/browsers.js';
import { buildExtension } from './support/package.js';
import { serveThreats } from './support/threats.js';
import { until } from './support/until.js';
import { startWeb } from './support/web.js';

const LOOKALIKE = 'xn--pypal-4ve.test';

const web = await startWeb();
const threats = await serveThreats({
  name: '<b>Our</b> list',
  entries: [LOOKALIKE, 'two-kits.test/one', 'two-kits.test/two'],
});
const setup = { build: await buildExtension(), link: threats.link };

inBrowsers([CHROMIUM, FIREFOX], setup, (browser, kind) => {
  async function warnedTab(place, start = threats.clean()) {
    const tab = await browser.open(web.url(start));
    await tab.follow(web.url(place));
    return Object.assign(tab, await tab.showsWarning(web.url(place)));
  }

  const warningsOpen = async () =>
    (await browser.tabAddresses()).filter((address) => address.includes('warning.html')).length;

  it('names the threat, host, entry, feed, date and where to appeal, all as text', async () => {
    const host = threats.older();
    const tab = await warnedTab(`www.${host}/setup`);
    const { since } = (await browser.ask('explain', host)).lists[0].result;
    const day = new Date(since).toLocaleDateString('en-US', { dateStyle: 'long', timeZone: 'UTC' });
    assert.match(tab.text, /may harm your device/);
    assert.deepEqual(
      await tab.read(() =>
        [...document.querySelectorAll('#host, dd')].map((node) => node.textContent),
      ),
      [
        `www.${host}`,
        web.url(`www.${host}/setup`),
        host,
        '<b>Our</b> list',
        'vendor',
        day,
        'appeals@lists.example',
      ],
    );
    assert.equal(
      await tab.read(() => document.querySelector('dd a').href),
      'mailto:appeals@lists.example',
    );
  });

  it('shows an international host in Punycode first', async () => {
    const tab = await warnedTab(LOOKALIKE);
    assert.match(tab.text, /xn--pypal-4ve\.test\s+This name has special letters .* “pаypal\.test”/);
  });

  it('goes back to safety from a fresh tab', async () => {
    const tab = await browser.open(web.url(threats.clean()));
    const url = web.url(threats.path());
    await tab.follow(url, 'target="_blank"');
    const fresh = await browser.findTab(`#${url}`);
    await fresh.showsWarning(url);
    assert.equal(await warningsOpen(), 1);
    await fresh.click('#back');
    await until(async () => (await warningsOpen()) === 0);
    assert.ok(!(await browser.tabAddresses()).includes(url));
  });

  it('gets away from a page that keeps sending the tab to a listed one', async () => {
    const [start, url] = [threats.clean(), web.url(threats.newest())];
    const tab = await browser.open(`${web.url(start)}?${new URLSearchParams({ onReturn: url })}`);
    await tab.follow(url);
    await tab.showsWarning(url);
    await tab.click('#back');
    await until(() => web.reached(`${start}/returned`).length);
    await tab.showsWarning(url);
    await tab.click('#back');
    await until(async () =>
      (await browser.tabAddresses()).every((address) => !address.includes('.test')),
    );
  });

  it('lets the browser’s Back button get past a listed page that was shown', async () => {
    const [start, host] = [threats.clean(), threats.clean()];
    const tab = await browser.open(web.url(start));
    await tab.follow(web.url(`${host}/page`));
    await tab.showsPage(web.url(`${host}/page`));
    await browser.ask('saveSites', 'blockedSites', [`${host}/page`]);
    assert.equal((await tab.showsWarning(web.url(`${host}/page`))).kind, 'blocked_user');
    await tab.goBack();
    await tab.showsPage(web.url(start));
  });

  it('works by keyboard', async () => {
    const start = threats.clean();
    const tab = await warnedTab(threats.newest(), start);
    await until(async () => {
      await tab.page.keyboard.press('Tab');
      return tab.read(() => document.activeElement.id === 'back');
    });
    await tab.page.keyboard.press('Enter').catch(() => {});
    await tab.showsPage(web.url(start));
  });

  it('goes on only at a second step, and warns again when that is undone', async () => {
    const host = threats.newest();
    const url = web.url(`${host}/a?b#c`);
    const tab = await warnedTab(`${host}/a?b#c`);
    assert.equal(await tab.read(() => document.getElementById('go-on').checkVisibility()), false);
    await tab.goOn();
    await tab.showsPage(url);
    await browser.stopBackground();
    await tab.follow(web.url(`${host}/next`));
    await tab.showsPage(web.url(`${host}/next`));

    const options = await browser.open(browser.address('options.html#sites'));
    await options.showsText('#gone-on-rows', host);
    await options.click('#gone-on-rows button');
    await tab.showsWarning(web.url(`${host}/next`));
    tab.enter(web.url(`${host}/later`));
    await tab.showsWarning(web.url(`${host}/later`));
    assert.deepEqual(web.reached(`${host}/later`), []);
  });

  it('goes on for that entry alone', async () => {
    const tab = await warnedTab('two-kits.test/one');
    await tab.goOn();
    await tab.showsPage(web.url('two-kits.test/one'));
    await tab.follow(web.url('two-kits.test/two'));
    assert.equal((await tab.showsWarning(web.url('two-kits.test/two'))).kind, 'phishing');
  });

  it('returns to a stopped form on going on, and sends it once', async () => {
    const [start, host] = [threats.clean(), threats.newest()];
    const tab = await browser.open(web.url(start));
    await tab.post(web.url(host));
    await tab.showsWarning(web.url(host));
    await tab.goOn();
    await tab.showsPage(web.url(start));
    assert.deepEqual(web.reached(host), []);
    await tab.post(web.url(host));
    await tab.showsPage(web.url(host));
    assert.deepEqual(
      web.reached(host).map(({ method }) => method),
      ['POST'],
    );
  });

  it('is milder without confirmation, and Retry settles it either way', async () => {
    // A new version, whose buckets the browser cannot have stored.
    await threats.publish('add', `unrelated-${kind.name}.test`);
    await browser.ask('updateLists');
    const [falseHit, listed] = [threats.falseHit(), threats.older()];
    const tabs = await threats.whileDown(async () => [
      await warnedTab(falseHit),
      await warnedTab(listed),
    ]);
    for (const tab of tabs)
      assert.match(tab.text, /Possible match, could not be confirmed.*HTTP status 503/s);
    await tabs[0].click('#retry');
    await tabs[0].showsPage(web.url(falseHit));
    await tabs[1].click('#retry');
    await tabs[1].showsText('h1', 'may harm your device');
  });

  it('does not let a request through when the list’s server never answers', async (t) => {
    await threats.publish('add', `another-${kind.name}.test`);
    await browser.ask('updateLists');
    threats.server.intercept = () => true;
    t.after(() => Object.assign(threats.server, { intercept: undefined }));
    const host = threats.newest();
    assert.equal((await warnedTab(host)).kind, 'unconfirmed');
    assert.deepEqual(web.reached(host), []);
  });

  it('takes a tab nowhere when a web page opens it', async () => {
    const target = threats.clean();
    const tab = await browser.open(web.url(threats.clean()));
    await tab.follow(browser.address(`warning.html?guess#${web.url(target)}`));
    await tab.showsText('h1', 'nothing to check');
    assert.deepEqual(web.reached(target), []);
  });

  it('opens no javascript: or data: address, even with the key', async () => {
    const [keyed] = (await (await warnedTab(threats.newest())).read(() => location.href)).split(
      '#',
    );
    for (const url of ['javascript:document.title=1', 'data:text/html,hello']) {
      const tab = await browser.open(`${keyed}#${url}`);
      await tab.showsText('h1', 'nothing to check');
      assert.equal(await tab.read(() => document.getElementById('more').hidden), true);
    }
  });

  it('does nothing in a frame, even with the key', async () => {
    const [keyed] = (await (await warnedTab(threats.newest())).read(() => location.href)).split(
      '#',
    );
    const [target, onTop] = [threats.clean(), threats.clean()];
    const tab = await browser.open(web.url(threats.clean()));
    await tab.add(`<iframe src="${keyed}#${web.url(target)}"></iframe>`);
    // At the top of a tab the same address does lead on, and this one began later.
    const top = await browser.newTab();
    top.enter(`${keyed}#${web.url(onTop)}`);
    await top.showsPage(web.url(onTop));
    assert.deepEqual(web.reached(target), []);
  });
});
