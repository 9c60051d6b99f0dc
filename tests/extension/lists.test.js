// Lists over time: updates, restarts, being offline, and one's own sites on top of them.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { readManifest, signManifest } from '../support/lists.js';
import { EVERY_BROWSER, inBrowsers } from './support/browsers.js';
import { coverOf } from './support/cover.js';
import { buildExtension } from './support/package.js';
import { serveThreats } from './support/threats.js';
import { until } from './support/until.js';
import { startWeb } from './support/web.js';

const web = await startWeb();
const threats = await serveThreats();
const company = await serveThreats({ name: 'Company list', entries: ['company-only.test'] });
const setup = { build: await buildExtension(), link: threats.link };

inBrowsers(EVERY_BROWSER, setup, (browser, kind) => {
  it('updates by an alarm every five minutes, and warns on a tab that is now listed', async () => {
    const host = threats.clean();
    const tab = await browser.open(web.url(host));
    const alarms = await browser.withApis(() => chrome.alarms.getAll());
    assert.deepEqual(
      alarms.map(({ periodInMinutes }) => periodInMinutes),
      [5],
    );

    await threats.publish('add', host);
    await browser.stopBackground();
    const before = threats.server.requests.length;
    await browser.withApis(
      (name) => chrome.alarms.create(name, { when: Date.now(), periodInMinutes: 5 }),
      alarms[0].name,
    );
    assert.match((await tab.showsWarning(web.url(host))).text, /was already open/);
    await browser.ask('updateLists');
    const paths = threats.server.requests.slice(before).map(({ path }) => path);
    assert.deepEqual(
      paths.filter((path) => /^\/(filters|newest)\//.test(path)),
      [],
      'only deltas',
    );

    await tab.click('#back');
    await until(async () => (await browser.tabAddresses()).every((url) => !url.includes(host)));
  });

  it('opens a host that was delisted', async () => {
    const host = threats.newest();
    const tab = await browser.warned(web.url(host));
    await threats.publish('remove', host);
    await browser.ask('updateLists');
    tab.enter(web.url(`${host}/again`));
    await tab.showsPage(web.url(`${host}/again`));
    assert.equal(web.reached(`${host}/again`).length, 1);
  });

  it('keeps the list over a restart with no network, and forgets going on', async () => {
    const [passed, atStart] = [threats.newest(), threats.olderPath()];
    const tab = await browser.warned(web.url(passed));
    await tab.goOn();
    await tab.showsPage(web.url(passed));
    await browser.closeTabs();

    await threats.whileDown(async () => {
      await browser.restart(web.url(atStart));
      const first = await browser.findTab(`${kind.holds ? '#' : ''}${web.url(atStart)}`);
      if (kind.holds) await first.showsWarning(web.url(atStart));
      else await coverOf(browser, first, web.url(atStart)).isUnconfirmed();
      if (kind.holds) assert.deepEqual(web.reached(atStart), []);
      await browser.warned(web.url(`${passed}/again`));
      assert.deepEqual(web.reached(`${passed}/again`), []);
      await browser.open(web.url(threats.clean()));
      const { health, lists } = await browser.ask('overview');
      assert.deepEqual([health, lists[0].failure.code], ['on', 'network']);
    });
    assert.equal((await browser.withApis(() => chrome.alarms.getAll())).length, 1);
  });

  it('uses several lists at once, and forgets one that is removed', async () => {
    await browser.ask('addList', company.link);
    assert.match((await browser.warned(web.url('company-only.test'))).text, /Company list/);
    await browser.ask('removeList', company.link);
    await browser.open(web.url('company-only.test'));
    await browser.ask('updateLists');
    assert.deepEqual(await browser.withApis(() => caches.keys()), [threats.link]);
  });

  it('puts one’s own sites before the lists', async () => {
    const [allowed, blocked] = [threats.newest(), threats.clean()];
    await browser.ask('addSites', 'allowedSites', allowed);
    await browser.ask('addSites', 'blockedSites', blocked);
    await browser.open(web.url(allowed));
    const { kind, text } = await browser.warned(web.url(`www.${blocked}`));
    assert.equal(kind, 'blocked_user');
    assert.doesNotMatch(text, /I understand the risk/);
    assert.deepEqual(web.reached(`www.${blocked}`), []);
  });

  it('changes the toolbar when the list is stale', async () => {
    const title = () => browser.withApis(() => chrome.action.getTitle({}));
    assert.equal(await title(), 'urlsieve: Protection is on');
    await threats.publish('add', threats.clean());
    const manifest = readManifest(threats.folder);
    signManifest(threats.folder, {
      ...manifest,
      staleAt: '2020-01-01T00:00:00.000Z',
    });
    await browser.ask('updateLists');
    assert.equal(await title(), 'urlsieve: A list is out of date');
    signManifest(threats.folder, manifest);
    await threats.publish('add', threats.clean());
  });
});
