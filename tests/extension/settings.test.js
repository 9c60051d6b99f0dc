// Settings lose nothing: not to a double click, a second tab, an update or an upgrade.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { it } from 'node:test';
import { mustRun, scratch } from '../support/command.js';
import { writeFeed } from '../support/lists.js';
import { serveStatic } from '../support/static-server.js';
import { CHROMIUM, FIREFOX, inBrowsers } from './support/browsers.js';
import { buildExtension } from './support/package.js';
import { doubleClick, hides, shows, submit, textOf } from './support/page-steps.js';
import { serveThreats } from './support/threats.js';
import { until } from './support/until.js';
import { startWeb } from './support/web.js';

const web = await startWeb();
const threats = await serveThreats();

/** Each browser has its own, since a test adds to it. */
async function serveSmallList() {
  const folder = join(scratch(), 'list');
  mustRun(['build', writeFeed('small.txt', ['only.test']), '--list', folder]);
  return { folder, link: (await serveStatic(folder)).link };
}
const smallLists = new Map([
  [CHROMIUM, await serveSmallList()],
  [FIREFOX, await serveSmallList()],
]);

inBrowsers(
  [CHROMIUM, FIREFOX],
  { build: await buildExtension(), link: threats.link },
  (browser, kind) => {
    const small = smallLists.get(kind);
    const openSettings = (section) => browser.open(browser.address(`options.html#${section}`));
    const own = async () => (await browser.ask('overview')).own;

    it('removes one list on a double click, and brings it back with its server down', async () => {
      await browser.ask('addList', small.link);
      const options = await openSettings('lists');
      await options.showsText('#list-rows', '1 entry ·');
      await doubleClick(options, '#list-rows .remove');
      await shows(options, '#list-rows .undoRemove');
      await hides(options, '[aria-busy]');
      assert.deepEqual((await own()).lists, [small.link]);

      await threats.whileDown(async () => {
        await options.click('#list-rows .undoRemove');
        await hides(options, '#list-rows del');
        const { health, lists } = await browser.ask('overview');
        assert.deepEqual([health, lists.length], ['on', 2]);
      });
    });

    it('takes one list only once, however its link is spelled', async () => {
      const mirror = await serveStatic(threats.folder);
      const options = await openSettings('lists');
      const before = (await own()).lists;
      for (const [link, words] of [
        [threats.link.replace('/#', '#'), 'You already have this list.'],
        [threats.link.replace('/#', '/manifest.json#'), 'You already have this list.'],
        [threats.link.replace('http', 'HTTP').replace('/#', '/index.html#'), 'have this list.'],
        [mirror.link, 'under another link'],
      ]) {
        await submit(options, '#link', link);
        await options.showsText('#link-error', words);
      }
      assert.deepEqual((await own()).lists, before);
    });

    it('keeps the focus and what is typed through an update', async () => {
      const options = await openSettings('lists');
      await shows(options, '#list-rows .remove');
      await options.fillIn('#link', 'half a link');
      await options.page.focus('#list-rows .remove');
      await options.read(() => {
        window.focused = document.activeElement;
      });
      mustRun(['add', '--list', small.folder, threats.clean()]);
      const before = await textOf(options, '#list-rows');
      await browser.ask('updateLists');
      await until(async () => (await textOf(options, '#list-rows')) !== before);
      assert.deepEqual(
        await options.read(() => [document.activeElement === window.focused, link.value]),
        [true, 'half a link'],
      );
    });

    it('keeps the sites of two open tabs', async () => {
      const [first, second] = [await openSettings('sites'), await openSettings('sites')];
      await second.fillIn('#blockedSites', 'second.test');
      await submit(first, '#blockedSites', 'first.test');
      await second.showsText('#blockedSites-rows', 'first.test');
      await second.click('#blockedSites-form button');
      await first.showsText('#blockedSites-rows', 'second.test');
      assert.deepEqual((await own()).blockedSites, ['first.test', 'second.test']);

      await doubleClick(second, '#blockedSites-rows .remove');
      await second.showsText('#blockedSites-rows del', 'first.test');
      assert.deepEqual((await own()).blockedSites, ['second.test']);
      await second.click('#blockedSites-rows .undoRemove');
      await until(async () => (await own()).blockedSites.includes('first.test'));
    });

    it('blocks sites as they were typed, says what each covers, and keeps a bad line to mend', async () => {
      const options = await openSettings('sites');
      const lines = [
        'star.test/*',
        'http://a.test/x http://b.test/y',
        'bücher.test',
        '<b>no site</b>',
      ];
      await submit(options, '#blockedSites', lines.join('\n'));
      await options.showsText('#blockedSites-result', '“<b>no site</b>” cannot be used');
      assert.equal(await options.read(() => blockedSites.value), '<b>no site</b>');
      for (const row of ['star.testThe whole site', 'b.test/yThis page and', 'bücher.test']) {
        await options.showsText('#blockedSites-rows', row);
      }
      await options.page.type('#blockedSites', 'x');
      await hides(options, '#blockedSites-result');
      for (const place of ['star.test/page', 'a.test/x', 'b.test/y', 'bücher.test']) {
        assert.equal((await browser.warned(web.url(place))).kind, 'blocked_user');
      }
    });

    it('opens whole the settings that release 0.1 stored', async () => {
      const [allowed, listed] = [threats.older(), threats.older()];
      const spellings = [threats.link.replace('/#', '#'), threats.link];
      const settings = {
        format: 1,
        lists: [...spellings, small.link],
        allowedSites: [allowed],
        blockedSites: ['old.test/a', 'starred.test/*', 'archive.test/web/*/page'],
      };
      await browser.withApis((settings) => chrome.storage.local.set({ settings }), settings);
      await browser.restart();
      const { lists } = await browser.ask('overview');
      assert.deepEqual(
        lists.map(({ link }) => link),
        [spellings[0], small.link],
      );
      await browser.open(web.url(allowed));
      assert.equal((await browser.warned(web.url(listed))).kind, 'malware');
      for (const place of ['old.test/a', 'starred.test/page', 'archive.test/web/*/page']) {
        assert.equal((await browser.warned(web.url(place))).kind, 'blocked_user');
      }

      await browser.ask('removeList', spellings[0]);
      assert.deepEqual((await own()).lists, [small.link]);
    });
  },
);
