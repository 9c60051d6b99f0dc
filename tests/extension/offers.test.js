// Adding a list from its own page, which no page can do by itself.
import assert from 'node:assert/strict';
import { afterEach, it } from 'node:test';
import { CHROMIUM, FIREFOX, inBrowsers } from './support/browsers.js';
import { buildExtension } from './support/package.js';
import { doubleClick, hides, popupFor, shows } from './support/page-steps.js';
import { serveThreats } from './support/threats.js';
import { until } from './support/until.js';
import { startWeb } from './support/web.js';

const web = await startWeb();
const threats = await serveThreats();
const [, key] = threats.link.split('#key=');
const otherLink = `${web.url('other.test')}#key=${'A'.repeat(43)}`;

// A page that names another list wherever it can.
threats.server.intercept = ({ url }, response) =>
  /^\/(index\.html)?(\?|$)/.test(url) &&
  response.setHeader('Content-Type', 'text/html').end(
    `<meta name="urlsieve-list" content="${otherLink}">
     <a id="urlsieve-add" href="${otherLink}" hidden>Add this list</a>`,
  );

inBrowsers([CHROMIUM, FIREFOX], { build: await buildExtension() }, (browser) => {
  const links = async () => (await browser.ask('overview')).own.lists;
  const offerTabs = async () =>
    (await browser.tabAddresses()).filter((url) => url.includes('offer.html'));
  afterEach(async () => {
    for (const link of await links()) await browser.ask('removeList', link);
  });

  async function confirm() {
    const offer = await browser.findTab('offer.html');
    await offer.showsText('#key', key);
    assert.deepEqual(await links(), []);
    await offer.click('#add');
    await offer.showsText('h1', 'The list was added');
    await offer.showsText('#lists', 'Test list');
  }

  it('adds the list of the page’s address after a click there and a confirmation', async () => {
    const page = await browser.open(threats.link.replace('/#', '/index.html?token=t#'));
    await doubleClick(page, '#urlsieve-add');
    await confirm();
    assert.equal((await offerTabs()).length, 1);
    assert.deepEqual(await links(), [threats.link.replace('/#', '/?token=t#')]);
    assert.equal((await browser.warned(web.url(threats.older()))).kind, 'malware');
  });

  it('offers it in the popup and on the welcome page, until it is added', async () => {
    const page = await browser.open(threats.link);
    const welcome = await browser.open(browser.address('welcome.html#again'));
    await shows(welcome, '#offers button');
    const popup = await popupFor(browser, page);
    await popup.click('#offers button');
    await confirm();
    await hides(popup, '#offers');

    await browser.closeTabs();
    await (await browser.open(threats.link)).click('#urlsieve-add');
    await (await browser.findTab('offer.html')).showsText('h1', 'You already have this list');
  });

  it('adds nothing for a script’s click, a link to the question, or Cancel', async () => {
    const page = await browser.open(threats.link);
    await shows(page, '#urlsieve-add');
    await page.page.evaluate(() => document.getElementById('urlsieve-add').click());
    const question = browser.address(`offer.html#${otherLink}`);
    const isReadable = (url) =>
      fetch(url).then(
        () => true,
        () => false,
      );
    assert.equal(await page.page.evaluate(isReadable, question), false);

    await page.click('#urlsieve-add');
    const offer = await browser.findTab('offer.html');
    await shows(offer, '#add:enabled');
    assert.equal((await offerTabs()).length, 1);
    await offer.click('#cancel');
    await until(async () => (await offerTabs()).length === 0);
    assert.deepEqual(await links(), []);
  });

  it('offers nothing on a page with no key, or on one that is no list’s', async () => {
    await browser.open(threats.server.url);
    await browser.open(otherLink);
    assert.deepEqual(await browser.ask('offeredLists', {}), []);
  });

  it('answers no command from a script inside a site', async () => {
    await browser.open(threats.link);
    const answer = await browser.withApis(async (link) => {
      const { id } = (await chrome.tabs.query({})).find(({ url }) => url === link);
      const func = (link) =>
        chrome.runtime
          .sendMessage({ name: 'addList', args: [link] })
          .then(String, () => 'undefined');
      return (
        await chrome.scripting.executeScript({ target: { tabId: id }, func, args: [link] })
      )[0].result;
    }, threats.link);
    assert.match(answer, /^(undefined|null)$/);
    assert.deepEqual(await links(), []);
  });
});
