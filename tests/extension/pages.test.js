// The first-run page, the popup, the explanation and the log, in the order that a new user meets them.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { it } from 'node:test';
import { mustRun, scratch } from '../support/command.js';
import { readManifest, signManifest, writeFeed } from '../support/lists.js';
import { serveStatic } from '../support/static-server.js';
import { CHROMIUM, FIREFOX, inBrowsers } from './support/browsers.js';
import { buildExtension } from './support/package.js';
import { hides, popupFor, shows, submit, textOf, whileAnswering } from './support/page-steps.js';
import { serveThreats } from './support/threats.js';
import { startWeb } from './support/web.js';

const web = await startWeb();
const threats = await serveThreats();
const signInPage = (_, response) => response.end('<!doctype html><title>Hotel Wi-Fi</title>');

inBrowsers([CHROMIUM, FIREFOX], { build: await buildExtension() }, (browser) => {
  const openChecker = () => browser.open(browser.address('options.html#check'));

  it('says at first that nothing is protected, and what to do with no link', async () => {
    const welcome = await browser.findTab('welcome.html');
    await welcome.showsText('h1', 'Nothing is protected yet');
    await welcome.showsText('#no-link', 'make run');
    assert.match(await browser.withApis(() => chrome.action.getTitle({})), /Nothing is protected/);

    const popup = await popupFor(browser, await browser.open(web.url(threats.older())));
    await popup.showsText('#tab .verdict:not(.clean)', 'Not checked');
  });

  it('takes only a sound link, and names the real cause of each failure', async () => {
    const welcome = await browser.open(browser.address('welcome.html#again'));
    for (const [link, problem, intercept] of [
      ['lists.example', 'not a list’s link'],
      [threats.server.url, 'This link has no key'],
      [threats.link.slice(0, -1), 'cut off'],
      [`${threats.server.url}#key=${'A'.repeat(43)}`, 'not signed with the key'],
      [threats.link.replace('/#', '/elsewhere/#'), 'not there (error 404)'],
      [threats.link, 'answered with error 500', (_, response) => response.writeHead(500).end()],
      [threats.link, 'needs you to sign in', signInPage],
      [threats.link, 'could not be reached', ({ socket }) => socket.destroy()],
    ]) {
      await whileAnswering(threats, intercept, async () => {
        await submit(welcome, '#link', link);
        await welcome.showsText('#link-error .error', problem);
      });
    }
    assert.deepEqual((await browser.ask('overview')).lists, []);
    await welcome.page.type('#link', 'x');
    await hides(welcome, '#link-error');

    await submit(welcome, '#link', ` <${threats.link}> `);
    await welcome.showsText('h1', 'Protection is on');
    await shows(welcome, '#private-windows');
    assert.equal((await browser.warned(web.url(threats.older()))).kind, 'malware');
  });

  it('shows the tab and the list in the popup, and what Update now changes', async () => {
    const host = threats.clean();
    const popup = await popupFor(browser, await browser.open(web.url(host)));
    await popup.showsText('#tab .clean', 'Not on your lists');
    await popup.showsText('#tab', host);
    await popup.showsText('#private-windows', 'Private windows are not protected');
    const { entries } = (await browser.ask('overview')).lists[0].info;
    await popup.showsText('#lists', `${entries.toLocaleString('en-US')} entries`);
    await threats.publish('add', host);
    await popup.click('#update');
    await popup.showsText('#lists', `${(entries + 1).toLocaleString('en-US')} entries`);
    await popup.showsText('#tab .listed', 'Listed');
    await popup.showsText('#updated', 'up to date');
  });

  it('calls no stale or failing list up to date, and keeps no old message', async () => {
    const popup = await popupFor(browser, await browser.open(web.url(threats.clean())));
    await popup.click('#update');
    await shows(popup, '#updated');
    await whileAnswering(threats, signInPage, () => browser.ask('updateLists'));
    await popup.showsText('#lists', 'needs you to sign in');
    await hides(popup, '#updated');

    await threats.publish('add', threats.clean());
    const manifest = readManifest(threats.folder);
    signManifest(threats.folder, {
      ...manifest,
      staleAt: '2020-01-01T00:00:00.000Z',
    });
    await popup.click('#update');
    await popup.showsText('#health', 'out of date');
    await hides(popup, '[aria-busy]');
    assert.doesNotMatch(await textOf(popup, 'body'), /up to date|sign in/);

    signManifest(threats.folder, manifest);
    await threats.publish('add', threats.clean());
    await browser.ask('updateLists');
    await popup.showsText('#health', 'Protection is on');
  });

  it('undoes going on from the popup', async () => {
    const url = web.url(threats.newest());
    const tab = await browser.warned(url);
    const first = await popupFor(browser, tab);
    await first.showsText('#tab', 'Listed for phishing');
    await first.page.close();
    await tab.goOn();
    await tab.showsPage(url);
    const popup = await popupFor(browser, tab);
    await popup.showsText('#tab', 'You passed a warning');
    await popup.click('#tab button');
    assert.equal((await tab.showsWarning(url)).kind, 'phishing');
  });

  it('leads the explanation with the list, feed and date, and draws the bits below', async () => {
    const options = await openChecker();
    await submit(options, '#url', threats.clean());
    await options.showsText('#explanation > :first-child .clean', 'Not on your lists');
    await shows(options, '.block .bit.clear');

    await submit(options, '#url', threats.falseHit());
    await options.showsText('#explanation', 'only by chance');

    const path = threats.path();
    await submit(options, '#url', `"http://${path}/x"`);
    await options.showsText('.answer .listed', 'Listed for phishing');
    const answer = await textOf(options, '#explanation > :first-child');
    assert.match(answer, new RegExp(`Test list.*${path}.*open-feed.*Listed since.*20\\d\\d`));
    await shows(options, '.block .bit.set');

    await submit(options, '#url', 'mailto:someone@lists.example');
    await options.showsText('#explanation', 'not a web address');
  });

  it('says when a result comes from a wrapped link’s target, or from another page of the site', async () => {
    const folder = join(scratch(), 'list');
    const today = new Date().toISOString().slice(0, 10);
    const feed = writeFeed('reports.csv', ['date,url', `${today},http://widened.test/victim/1`]);
    mustRun(['build', feed, '--widen', '--list', folder]);
    const { link } = await serveStatic(folder);
    await browser.ask('addList', link);

    const options = await openChecker();
    const target = `http://${threats.older()}/`;
    await submit(options, '#url', `https://www.google.com/url?q=${target}`);
    await options.showsText('.answer', `Listed for malwareThis link leads on to ${target}`);
    await submit(options, '#url', 'widened.test/victim/2');
    await options.showsText('.answer', 'A page on this site was reported');
    const popup = await popupFor(browser, await browser.warned(web.url('widened.test/victim/2')));
    await popup.showsText('#tab', 'A page on this site was reported');
    await browser.ask('removeList', link);
  });

  it('does not show an address as fine while a list is missing', async () => {
    const missing = threats.link.replace('/#', '/gone/#');
    await browser.ask('restoreList', missing);
    const popup = await popupFor(browser, await browser.open(web.url(threats.clean())));
    await popup.showsText('#tab .verdict:not(.clean)', 'Not fully checked');
    await browser.ask('removeList', missing);
    await popup.showsText('#tab .clean', 'Not on your lists');
  });

  it('says that the server was asked only when it was', async () => {
    await threats.publish('add', threats.clean());
    await browser.ask('updateLists');
    const options = await openChecker();
    const host = threats.older();
    for (const [words, isAsked] of [
      ['server was asked', true],
      ['sent nothing', false],
    ]) {
      const before = threats.server.requests.length;
      await submit(options, '#url', host);
      await options.showsText('#explanation', words);
      assert.equal(threats.server.requests.length > before, isAsked);
    }
  });

  it('explains one’s own rule and going on, and withdraws an answer that they change', async () => {
    const [allowed, passed] = [threats.older(), threats.older()];
    const options = await openChecker();
    await submit(options, '#url', allowed);
    await options.showsText('.answer', 'Listed for malware');
    await browser.ask('addSites', 'allowedSites', allowed);
    await options.showsText('#explanation', 'Check the address again');
    await hides(options, '.answer');
    await submit(options, '#url', allowed);
    await options.showsText('.answer .verdict', 'Allowed by you');
    await options.showsText('.answer', 'Test list');

    await browser.ask('goOn', web.url(passed), passed);
    await submit(options, '#url', passed);
    await options.showsText('.answer .verdict', 'You passed a warning');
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

  it('logs where a redirect led, and nothing that was not sent', async () => {
    const host = threats.older();
    const elsewhere = web.url('mirror.test/manifest.json');
    const redirect = (_, response) => response.writeHead(302, { location: elsewhere }).end();
    await whileAnswering(threats, redirect, () => browser.ask('updateLists'));
    const options = await browser.open(browser.address('options.html#requests'));
    await options.showsText('#request-rows li', `redirected this request to:${elsewhere}`);
    await browser.closeTabs();

    const logged = async () => (await browser.ask('overview')).requests.length;
    const allowCaching = (_, response) => void response.setHeader('Cache-Control', 'max-age=86400');
    await whileAnswering(threats, allowCaching, async () => {
      await threats.publish('add', threats.clean());
      await browser.ask('updateLists');
      await browser.ask('explain', host);
      const [loggedBefore, sentBefore] = [await logged(), threats.server.requests.length];
      await browser.stopBackground();
      await browser.ask('explain', host);
      assert.equal((await logged()) - loggedBefore, threats.server.requests.length - sentBefore);
    });
  });

  it('stores nothing about what it has confirmed', async () => {
    const stored = () =>
      browser.withApis(async (link) => {
        const cache = await caches.open(link);
        const files = (await cache.keys()).map(async (name) => [
          name.url,
          (await (await cache.match(name)).blob()).size,
        ]);
        return [await Promise.all(files), await chrome.storage.local.get(null)];
      }, threats.link);
    await browser.ask('updateLists');
    const before = await stored();
    const host = threats.older();
    assert.equal((await browser.warned(web.url(host))).kind, 'malware');
    assert.deepEqual(await stored(), before);
    await browser.ask('updateLists');
    const names = ([files]) => files.map(([name]) => name).sort();
    assert.deepEqual(names(await stored()), names(before));
  });

  // Last, since Chromium's worker does not start again once the test has attached to it.
  it('checks a link from the context menu without opening it', async () => {
    const host = threats.older();
    const tab = await browser.open(web.url(threats.clean()));
    await tab.add(`<a href="${web.url(host)}">link</a>`);
    await browser.chooseLinkMenuItem(tab, 'Check this link with urlsieve');
    await (await browser.findTab('options.html')).showsText('#explanation', 'Listed for malware');
    assert.deepEqual(web.reached(host), []);
  });
});
