// Getting away from a listed page: it cannot hold on to the tab, and the person keeps their work.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { CHROMIUM, FIREFOX, inBrowsers } from './support/browsers.js';
import { buildExtension } from './support/package.js';
import { serveThreats } from './support/threats.js';
import { until } from './support/until.js';
import { startWeb } from './support/web.js';

const web = await startWeb({ portless: true });
const threats = await serveThreats();
const setup = { build: await buildExtension(), link: threats.link, webPort: web.port };

inBrowsers([CHROMIUM, FIREFOX], setup, (browser, kind) => {
  const cleanUrl = () => web.url(threats.clean());

  /** A tab that has been at each URL in turn. */
  async function visit(first, ...others) {
    const tab = await browser.open(first);
    for (const url of others) {
      await tab.follow(url);
      await tab.showsPage(url);
    }
    return tab;
  }

  async function list(entry) {
    await threats.publish('add', entry);
    await browser.ask('updateLists');
  }

  const frameUrls = (url) =>
    browser.withApis(async (url) => {
      const { id } = (await chrome.tabs.query({})).find((tab) => tab.url === url);
      const frames = await chrome.webNavigation.getAllFrames({ tabId: id });
      return frames.filter((one) => one.frameId > 0 && !one.errorOccurred).map((one) => one.url);
    }, url);

  it('empties a frame that an update lists, keeps the draft, and Back does not revive it', async () => {
    const host = threats.clean();
    const url = web.page(
      threats.clean(),
      `<textarea></textarea><iframe src="${web.url(host)}"></iframe>`,
    );
    const tab = await browser.open(url);
    await tab.type('textarea', 'draft');
    await list(host);
    await browser.marksLostFrame(url);
    await until(async () => (await frameUrls(url)).join() === 'about:blank');
    assert.equal(await tab.valueIn('textarea'), 'draft');

    const next = cleanUrl();
    await tab.follow(next);
    await tab.showsPage(next);
    await tab.goBack();
    await tab.showsPage(url);
    assert.ok(!(await frameUrls(url)).includes(web.url(host)));
    assert.equal(web.reached(host).length, 1);
  });

  it('takes only the frame when a new one is listed', async () => {
    const host = threats.older();
    const url = web.page(threats.clean(), '<textarea></textarea>');
    const tab = await browser.open(url);
    await tab.type('textarea', 'draft');
    await tab.add(`<iframe src="${web.url(host)}"></iframe>`);
    await browser.marksLostFrame(url);
    await until(async () => !(await frameUrls(url)).includes(web.url(host)));
    assert.equal(await tab.valueIn('textarea'), 'draft');
    assert.equal(web.reached(host).length, kind.holds ? 0 : 1);
  });

  it('keeps what was typed on the page before the warning', async () => {
    const [url, listed] = [
      web.page(threats.clean(), '<textarea></textarea>'),
      web.url(threats.newest()),
    ];
    const tab = await browser.open(url);
    await tab.type('textarea', 'draft');
    await tab.follow(listed);
    const warning = await browser.findTab(`#${listed}`);
    await warning.showsWarning(listed);
    await warning.click('#back');
    await until(async () => (await browser.tabAddresses()).every((one) => !one.includes(listed)));
    await tab.showsPage(url);
    assert.equal(await tab.valueIn('textarea'), 'draft');
  });

  for (const age of kind.holds ? ['newest'] : ['newest', 'path', 'older']) {
    it(`goes back past a page whose script redirects: ${age}`, async () => {
      const [home, listed] = [cleanUrl(), web.url(threats[age]())];
      const script = `onpageshow = () => setTimeout(() => { location = '${listed}'; }, 200)`;
      const tab = await browser.open(home);
      await tab.follow(web.page(threats.clean(), `<script>${script}</script>`));
      await tab.showsWarning(listed);
      await tab.click('#back');
      await tab.showsPage(home);
    });

    it(`goes back one page each time, also on a double click: ${age}`, async () => {
      const [page, listed] = [cleanUrl(), web.url(threats[age]())];
      const tab = await visit(cleanUrl(), cleanUrl(), page);
      for (const count of [2, 1]) {
        await tab.follow(listed);
        await tab.showsWarning(listed);
        await tab.click('#back', { count });
        await tab.showsPage(page);
      }
    });

    it(`lets the browser’s Back button leave the warning: ${age}`, async () => {
      const [page, listed] = [cleanUrl(), web.url(threats[age]())];
      const tab = await visit(page);
      await tab.follow(listed);
      await tab.showsWarning(listed);
      await browser.stopBackground();
      await tab.goBack();
      await tab.showsPage(page);
    });
  }

  it('returns to the opener from a new tab', async () => {
    const [home, listed] = [cleanUrl(), web.url(threats.newest())];
    const tab = await browser.open(home);
    await browser.open(cleanUrl());
    const before = await browser.tabAddresses();
    await tab.follow(listed, 'target="_blank"');
    const fresh = await browser.findTab(`#${listed}`);
    await fresh.showsWarning(listed);
    await fresh.click('#back');
    await until(async () => (await browser.tabAddresses()).join() === before.join());
    const [active] = await browser.withApis(() => chrome.tabs.query({ active: true }));
    assert.equal(active.url, home);
  });

  for (const way of ['Back to safety', 'the browser’s Back button']) {
    it(`gets past all pages of a site that an update lists, by ${way}`, async () => {
      const [home, host] = [cleanUrl(), threats.clean()];
      const pages = ['a', 'b', 'c'].map((path) => web.url(`${host}/${path}`));
      const tab = await visit(home, ...pages);
      await list(host);
      assert.match((await tab.showsWarning(pages[2])).text, /was already open/);
      await (way === 'Back to safety' ? tab.click('#back') : tab.goBack());
      await tab.showsPage(home);
      assert.equal(web.reached(host).length, 3);
    });
  }

  for (const [trap, script] of [
    ['a loop of alerts', 'setTimeout(() => { for (;;) alert("Call us"); })'],
    ['a leave prompt', 'onbeforeunload = (event) => event.preventDefault()'],
  ]) {
    it(`removes a page that an update lists, despite ${trap}`, async () => {
      const host = threats.clean();
      const url = web.page(host, '<button>play</button>');
      const tab = await visit(cleanUrl(), url);
      await tab.click('button');
      await tab.page.evaluate(`void (${script})`);
      await list(host);
      assert.ok((await browser.showsTitle('listed as dangerous')).endsWith(`#${url}`));
      await until(async () => !(await browser.tabAddresses()).includes(url));
      assert.equal(web.reached(host).length, 1);
    });
  }

  if (kind.holds) return;

  it('removes a page that loops alerts before the worker has woken', async () => {
    const host = threats.older();
    const url = web.page(host, '<script>for (;;) alert("Call us")</script>');
    const tab = await browser.open(cleanUrl());
    await browser.stopBackground();
    await tab.follow(url);
    assert.ok((await browser.showsTitle('may harm your device')).endsWith(`#${url}`));
    await until(async () => !(await browser.tabAddresses()).includes(url));
    assert.equal(web.reached(host).length, 1);
  });

  it('announces each stopped download, also the same one twice', async () => {
    const place = threats.olderPath();
    const url = web.url(`${place}/setup.txt`);
    const tab = await browser.open(web.url(place.split('/')[0]));
    for (const _ of ['first', 'second']) {
      await tab.follow(url, 'download');
      const warning = await browser.findTab(`#${url}`);
      assert.match((await warning.showsWarning(url)).text, /download from this site was stopped/);
      await warning.click('#back');
      await until(async () => (await browser.tabAddresses()).every((one) => !one.includes(url)));
    }
    assert.deepEqual(browser.savedFiles(), []);
    assert.equal(web.reached(place).length, 1);
  });
});
