// Private windows, once the person has allowed the extension there.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { CHROMIUM, FIREFOX, inBrowsers } from './support/browsers.js';
import { buildExtension } from './support/package.js';
import { serveThreats } from './support/threats.js';
import { until } from './support/until.js';
import { startWeb } from './support/web.js';

const web = await startWeb();
const threats = await serveThreats();

inBrowsers(
  [CHROMIUM, FIREFOX],
  { build: await buildExtension(), link: threats.link, allowsPrivateWindows: true },
  (browser) => {
    it('start afresh each time, and leave no trace in the normal profile', async () => {
      const [passed, listedLater] = [threats.newest(), threats.clean()];
      const first = await browser.openPrivately(web.url(passed));
      await first.showsWarning(web.url(passed));
      await first.goOn();
      await first.showsPage(web.url(passed));
      await first.page.close();
      await until(async () => {
        const stored = await browser.withApis(() => chrome.storage.session.get());
        return !JSON.stringify(stored).includes(passed);
      });

      await threats.publish('add', listedLater);
      await browser.ask('updateLists');
      const second = await browser.openPrivately(web.url(`${passed}/again`));
      await second.showsWarning(web.url(`${passed}/again`));
      const alarms = await second.waitFor(async () => (await chrome.alarms.getAll()).length);
      assert.equal(alarms, 1);
      second.enter(web.url(listedLater));
      assert.equal((await second.showsWarning(web.url(listedLater))).kind, 'other');
      await second.page.close();

      await browser.warned(web.url(`${passed}/normal`));
      assert.deepEqual(
        web.reached(passed).map(({ path }) => path),
        ['/'],
      );
      assert.deepEqual(web.reached(listedLater), []);
    });
  },
);
