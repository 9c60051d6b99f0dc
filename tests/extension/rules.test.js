// Ordinary Chromium's rules: the newest threats get no request, and nothing harmless is held up.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { CHROMIUM, inBrowsers } from './support/browsers.js';
import { buildExtension } from './support/package.js';
import { serveThreats } from './support/threats.js';
import { until } from './support/until.js';
import { startWeb } from './support/web.js';

const web = await startWeb({ portless: true });
const threats = await serveThreats();
const setup = { build: await buildExtension(), link: threats.link, webPort: web.port };

inBrowsers([CHROMIUM], setup, (browser) => {
  async function getsNoRequest(place) {
    await browser.stopBackground();
    await browser.warned(web.url(place));
    assert.deepEqual(web.reached(place), []);
  }

  /** A rule in its way would turn the form back. */
  async function takesForm(place) {
    const tab = await browser.open(web.url(threats.clean()));
    await tab.post(web.url(place));
    await tab.showsPage(web.url(place));
    assert.deepEqual(
      web.reached(place).map(({ method }) => method),
      ['POST'],
    );
  }

  async function publish(command, ...entries) {
    await threats.publish(command, ...entries);
    await browser.ask('updateLists');
  }

  it('stops a listed path and what is below it, and leaves the rest of its host alone', async () => {
    const path = threats.path();
    await getsNoRequest(`www.${path}/step2?id=1`);
    await takesForm(`${path}chen`);
    await takesForm(path.replace('/kit', '/KIT'));
  });

  it('stops the spellings of a path that no rule can', async () => {
    const url = web.url(threats.path().replace('/kit', '//%6Bit'));
    assert.equal((await browser.warned(url)).kind, 'phishing');
  });

  it('opens, with one request, a path that a rule stops wrongly', async () => {
    const place = `${threats.path()}~chen`;
    await browser.open(web.url(place));
    assert.equal(web.reached(place).length, 1);
  });

  it('lets a frame that a rule stops wrongly through on a second try', async () => {
    const place = `${threats.path()}+chen/`;
    const tab = await browser.open(web.url(threats.clean()));
    await until(async () => {
      await tab.add(`<iframe src="${web.url(place)}"></iframe>`);
      return web.reached(place).length;
    });
  });

  it('keeps a slow frame’s script from running once its host is confirmed', async () => {
    const host = threats.older();
    const isInRules = () =>
      browser.withApis(
        async (host) =>
          JSON.stringify(await chrome.declarativeNetRequest.getSessionRules()).includes(host),
        host,
      );
    const url = web.handle(host, async (response) => {
      await until(isInRules);
      response.writeHead(200, { 'content-type': 'text/html' }).end('<script src="/ran"></script>');
    });
    const home = web.url(threats.clean());
    await (await browser.open(home)).add(`<iframe src="${url}"></iframe>`);
    await browser.marksLostFrame(home);
    assert.deepEqual(
      web.reached(host).map(({ path }) => path),
      ['/'],
    );
  });

  it('goes on to a listed path, with the history as if there had been no warning', async () => {
    const [home, path] = [web.url(threats.clean()), threats.path()];
    const tab = await browser.open(home);
    await tab.follow(web.url(path));
    await tab.showsWarning(web.url(path));
    await tab.goOn();
    await tab.showsPage(web.url(path));
    assert.equal(web.reached(path).length, 1);
    await tab.goBack();
    await tab.showsPage(home);
  });

  it('follows each version with session rules, and leaves the stored ones as they are', async () => {
    const stored = () =>
      browser.withApis(async () =>
        JSON.stringify(await chrome.declarativeNetRequest.getDynamicRules()),
      );
    const before = await stored();
    const [added, delisted, delistedPath] = [threats.clean(), threats.newest(), threats.path()];
    await publish('add', added);
    await publish('remove', delisted, delistedPath);
    await getsNoRequest(added);
    await takesForm(delisted);
    await takesForm(delistedPath);
    assert.ok(before.includes(delisted));
    assert.ok((await stored()) === before);
  });

  it('has all its rules again after a restart with no network, even if it lost them', async () => {
    const [added, delisted] = [threats.clean(), threats.newest()];
    await publish('add', added);
    await publish('remove', delisted);
    await browser.withApis(() =>
      chrome.declarativeNetRequest.updateDynamicRules({ removeRuleIds: [1, 2, 3] }),
    );
    await threats.whileDown(async () => {
      await browser.restart();
      await getsNoRequest(threats.newest());
      await getsNoRequest(added);
      await getsNoRequest(threats.path());
    });
    await takesForm(delisted);
  });

  it('gives the person’s own sites to the browser, path by path', async () => {
    const [blocked, allowed] = [`${threats.clean()}/games`, threats.newest()];
    await browser.ask('addSites', 'blockedSites', blocked);
    await browser.ask('addSites', 'allowedSites', `${allowed}/mine`);
    await getsNoRequest(blocked);
    await takesForm(`${allowed}/mine`);
    await getsNoRequest(`${allowed}/other`);
  });

  it('does not call what a rule stopped clean when the stored filter is lost', async () => {
    const places = [threats.newest(), threats.path()];
    await browser.withApis((link) => caches.delete(link), threats.link);
    const tabs = await threats.whileDown(async () => {
      await browser.stopBackground();
      return [await browser.warned(web.url(places[0])), await browser.warned(web.url(places[1]))];
    });
    for (const tab of tabs) {
      assert.equal(tab.kind, 'unconfirmed');
      await tab.click('#retry');
      await tab.showsText('h1', 'steal your passwords');
    }
    assert.deepEqual(places.flatMap(web.reached), []);
  });

  it('lets a delisted host past a rule that lags behind the list', async () => {
    const host = threats.clean();
    await browser.withApis(async (host) => {
      const [rule] = await chrome.declarativeNetRequest.getDynamicRules({ ruleIds: [2] });
      rule.condition.requestDomains.push(host);
      await chrome.declarativeNetRequest.updateDynamicRules({
        removeRuleIds: [2],
        addRules: [rule],
      });
    }, host);
    await browser.open(web.url(host));
    assert.equal(web.reached(host).length, 1);
  });

  it('drops its rules with the list', async () => {
    await browser.ask('removeList', threats.link);
    await takesForm(threats.newest());
    await takesForm(threats.path());
  });
});
