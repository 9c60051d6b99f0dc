// The first-run page, the popup and the options, in the order that a new user meets them.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { CHROMIUM, FIREFOX, inBrowsers } from './support/browsers.js';
import { buildExtension } from './support/package.js';
import { serveThreats } from './support/threats.js';
import { startWeb } from './support/web.js';

const web = await startWeb();
const threats = await serveThreats();

inBrowsers([CHROMIUM, FIREFOX], { build: await buildExtension() }, (browser) => {
  async function submit(tab, field, value) {
    await tab.waitFor(
      () => document.readyState === 'complete' && !document.querySelector('[aria-busy]'),
    );
    await tab.fillIn(field, value);
    await tab.click(`form:has(${field}) button`);
  }

  /** The popup describes the active tab, so it is opened behind that one. */
  async function popupFor(tab) {
    await tab.page.bringToFront();
    await browser.withApis(
      (url) => chrome.tabs.create({ url, active: false }),
      browser.address('popup.html'),
    );
    return browser.findTab('popup.html');
  }

  it('says at first that nothing is protected, and takes only a sound link', async () => {
    const welcome = await browser.findTab('welcome.html');
    await welcome.showsText('h1', 'Nothing is protected yet');
    assert.match(await browser.withApis(() => chrome.action.getTitle({})), /Nothing is protected/);

    for (const [link, problem] of [
      ['lists.example', 'not a list’s link'],
      [threats.server.url, 'the link has no key'],
      [`${threats.server.url}#key=${'A'.repeat(43)}`, 'not signed with the key'],
      [threats.link.replace('/#', '/elsewhere/#'), 'HTTP status 404'],
    ]) {
      await submit(welcome, '#link', link);
      await welcome.showsText('#link-error', problem);
    }
    assert.deepEqual((await browser.ask('overview')).lists, []);

    await submit(welcome, '#link', ` ${threats.link} `);
    await welcome.showsText('h1', 'Protection is on');
    assert.equal((await browser.warned(web.url(threats.older()))).kind, 'malware');
  });

  it('shows the tab’s status and the list’s size and age in the popup, and updates', async () => {
    const host = threats.clean();
    const popup = await popupFor(await browser.open(web.url(host)));
    await popup.showsText('#tab', 'Not on your lists');
    await popup.showsText('#tab', host);
    const { entries } = (await browser.ask('overview')).lists[0].info;
    await popup.showsText('#lists', `${entries.toLocaleString('en-US')} entries`);
    await popup.showsText('#lists', 'published');
    await threats.publish('add', threats.clean());
    await popup.click('#update');
    await popup.showsText('#lists', `${(entries + 1).toLocaleString('en-US')} entries`);
  });

  it('undoes going on from the popup', async () => {
    const url = web.url(threats.newest());
    const tab = await browser.warned(url);
    const first = await popupFor(tab);
    await first.showsText('#tab', 'Listed for phishing');
    await first.page.close();
    await tab.goOn();
    await tab.showsPage(url);
    const popup = await popupFor(tab);
    await popup.showsText('#tab', 'You passed a warning');
    await popup.click('#tab button');
    assert.equal((await tab.showsWarning(url)).kind, 'phishing');
  });

  it('saves own sites only when every line is understood', async () => {
    const options = await browser.open(browser.address('options.html#sites'));
    await submit(options, '#blockedSites', 'HTTPS://Mine.test/a/\n<b>no site</b>');
    await options.showsText('#blockedSites-result', '“<b>no site</b>” cannot be used');
    assert.deepEqual((await browser.ask('overview')).own.blockedSites, []);
    await submit(options, '#blockedSites', 'HTTPS://Mine.test/a/\n');
    await options.showsText('#blockedSites-result', 'Saved');
    assert.deepEqual((await browser.ask('overview')).own.blockedSites, ['mine.test/a']);
  });

  it('draws how an answer was reached', async () => {
    const options = await browser.open(browser.address('options.html#check'));
    const count = (selector) =>
      options.read((selector) => document.querySelectorAll(selector).length, selector);

    await submit(options, '#url', threats.clean());
    await options.showsText('#explanation', 'Nothing was sent');
    assert.ok((await count('.block .bit.clear')) > 0);

    await submit(options, '#url', threats.falseHit());
    await options.showsText('#explanation', 'only by chance');

    await submit(options, '#url', `${threats.path()}/x`);
    await options.showsText('#explanation', 'Listed for phishing');
    await options.showsText('#explanation', 'for bucket');
    assert.ok((await count('.block .bit.set')) > 0);

    await submit(options, '#url', 'mailto:someone@lists.example');
    await options.showsText('#explanation', 'not a web address');
  });

  it('checks a link from the context menu without opening it', async () => {
    const host = threats.older();
    const tab = await browser.open(web.url(threats.clean()));
    await tab.add(`<a href="${web.url(host)}">link</a>`);
    await browser.chooseLinkMenuItem(tab, 'Check this link with urlsieve');
    await (await browser.findTab('options.html')).showsText('#explanation', 'Listed for malware');
    assert.deepEqual(web.reached(host), []);
  });

  it('logs every request that it makes, and none says where the user went', async () => {
    await threats.publish('add', threats.clean());
    const before = threats.server.requests.length;
    await browser.ask('updateLists');
    await browser.warned(web.url(`${threats.older()}/private-path`));

    const options = await browser.open(browser.address('options.html#requests'));
    const received = threats.server.requests.slice(before);
    assert.ok(received.some(({ path }) => path.startsWith('/indexes/')));
    for (const { path, headers } of received) {
      await options.showsText('#request-rows', path);
      assert.match(path, /^\/(manifest\.json|\w+\/[0-9a-f]{32}\.\w+)$/);
      assert.doesNotMatch(JSON.stringify(headers), /cookie|referer|\.test|extension:/);
    }
  });
});
