// Each way to a listed URL, in each browser, against a server that records what reached it.
import assert from 'node:assert/strict';
import { afterEach, beforeEach, describe, it } from 'node:test';
import { EVERY_BROWSER, FIREFOX, inBrowsers } from './support/browsers.js';
import { buildExtension } from './support/package.js';
import { serveThreats } from './support/threats.js';
import { until } from './support/until.js';
import { startWeb } from './support/web.js';

const web = await startWeb({ portless: true });
const threats = await serveThreats();

// Service workers and prefetching need a secure origin.
const placesFor = (age) => ({ warm: threats[age](), cold: threats[age]() });
const withWorker = placesFor('olderPath');
const speculations = ['prefetch', 'prerender'].flatMap((action) =>
  ['path', 'olderPath'].map((age) => ({ action, age, places: placesFor(age) })),
);
const secureOrigins = [withWorker, ...speculations.map(({ places }) => places)]
  .flatMap(Object.values)
  .map((place) => new URL(web.url(place)).origin);
const setup = {
  build: await buildExtension(),
  link: threats.link,
  secureOrigins,
  webPort: web.port,
};

const isInRules = (place) => /^(newest|shared)-/.test(place);

inBrowsers(EVERY_BROWSER, setup, (browser, kind) => {
  for (const state of ['warm', 'cold']) {
    const settle = () => (state === 'cold' ? browser.stopBackground() : browser.ask('overview'));

    async function startAt(place = threats.clean()) {
      const tab = await browser.open(web.url(place));
      await settle();
      return tab;
    }

    /** Where the request may leave, the run's output says whether it did. */
    function assertUnsent(t, place, isPromised = kind.holds || isInRules(place)) {
      const reached = web.reached(place);
      if (isPromised) assert.deepEqual(reached, []);
      else t.diagnostic(`requests that left: ${reached.length}`);
    }

    const keepsNoFile = () =>
      until(() => !browser.savedFiles().some((name) => name.includes('threat')));

    describe(state, () => {
      beforeEach(web.forget);
      afterEach(() => browser.closeTabs());

      it('opens a clean page and asks the list’s server nothing', async () => {
        const tab = await startAt();
        const before = threats.server.requests.length;
        const host = threats.clean();
        await tab.follow(web.url(host));
        await tab.showsPage(web.url(host));
        await browser.ask('overview');
        assert.equal(web.reached(host).length, 1);
        assert.deepEqual(threats.server.requests.slice(before), []);
      });

      it('stops a typed address', async (t) => {
        const tab = await startAt();
        const place = threats.olderPath();
        tab.enter(web.url(`${place}/login?id=1`));
        assert.equal((await tab.showsWarning(web.url(`${place}/login?id=1`))).kind, 'malware');
        assertUnsent(t, place);
      });

      // Where requests are held, the rules play no part and all entries fare alike.
      for (const age of kind.holds ? ['older'] : ['newest', 'path', 'older']) {
        it(`stops a link, and goes back: ${age}`, async (t) => {
          const [start, host] = [threats.clean(), threats[age]()];
          const tab = await startAt(start);
          await tab.follow(web.url(`${host}/a?b=c#d`));
          await tab.showsWarning(web.url(`${host}/a?b=c#d`));
          assertUnsent(t, host);
          await tab.click('#back');
          await tab.showsPage(web.url(start));
        });

        it(`stops a redirect’s middle hop: ${age}`, async (t) => {
          const tab = await startAt();
          const host = threats[age]();
          const hop = web.redirect(host, web.url(threats.clean()));
          await tab.follow(web.redirect(threats.clean(), hop));
          await tab.showsWarning(hop);
          assertUnsent(t, host);
        });

        it(`stops a popup: ${age}`, async (t) => {
          const tab = await startAt();
          const host = threats[age]();
          await tab.add(
            `<button onclick="window.open('${web.url(host)}', '', 'popup')">open</button>`,
          );
          await tab.click('button');
          await (await browser.findTab(`#${web.url(host)}`)).showsWarning(web.url(host));
          assertUnsent(t, host);
        });

        it(`stops a frame: ${age}`, async (t) => {
          const [start, host] = [threats.clean(), threats[age]()];
          const tab = await startAt(start);
          await tab.add(`<iframe src="${web.url(host)}"></iframe>`);
          await browser.marksLostFrame(web.url(start));
          await tab.showsPage(web.url(start));
          assertUnsent(t, host);
        });

        it(`stops a form, and says whether it was sent: ${age}`, async (t) => {
          const tab = await startAt();
          const host = threats[age]();
          await tab.post(web.url(host));
          const { text } = await tab.showsWarning(web.url(host));
          assertUnsent(t, host);
          assert.match(
            text,
            kind.holds || isInRules(host) ? /will not send it/ : /already been sent/,
          );
        });

        it(`keeps no file from a link: ${age}`, async (t) => {
          const tab = await startAt();
          const host = threats[age]();
          const url = web.url(`${host}/threat.txt`);
          await tab.follow(url);
          await (await browser.findTab(`#${url}`)).showsWarning(url);
          await keepsNoFile();
          assertUnsent(t, host);
        });
      }

      for (const age of kind.holds ? ['olderPath'] : ['path', 'olderPath']) {
        it(`keeps no file from a link marked download: ${age}`, async (t) => {
          const place = threats[age]();
          const tab = await startAt(place.split('/')[0]);
          const url = web.url(`${place}/threat.txt`);
          await tab.follow(url, 'download');
          await (await browser.findTab(`#${url}`)).showsWarning(url);
          await keepsNoFile();
          assertUnsent(t, place);
        });
      }

      it('saves a clean download', async () => {
        const host = threats.clean();
        const tab = await startAt(host);
        await tab.follow(web.url(`${host}/${host}.txt`), 'download');
        await until(() => browser.savedFiles().includes(`${host}.txt`));
      });

      it('stops a page from the site’s own service worker', async () => {
        const place = withWorker[state];
        const [host] = place.split('/');
        const tab = await browser.open(web.url(host));
        await tab.page.evaluate(async () => {
          await navigator.serviceWorker.register('/worker.js');
          await navigator.serviceWorker.ready;
        });
        await tab.follow(web.url(`${host}/other`));
        await tab.waitFor(() => document.title === 'from the worker');
        await settle();
        await tab.follow(web.url(place));
        await tab.showsWarning(web.url(place));
        await tab.click('#back');
        await tab.showsPage(web.url(`${host}/other`));
      });

      it('stops a page that moves to a listed path with pushState', async () => {
        const place = threats.path();
        const tab = await startAt(place.split('/')[0]);
        await tab.page.evaluate(() => void setTimeout(() => history.pushState(null, '', '/kit')));
        assert.equal((await tab.showsWarning(web.url(place))).kind, 'phishing');
      });

      for (const { action, age, places } of speculations) {
        if (kind.holds && age === 'path') continue;
        it(`leaves the page alone on a ${action}, and stops the click: ${age}`, async (t) => {
          const place = places[state];
          const [host] = place.split('/');
          const tab = await startAt(host);
          const urls = [web.url(place), web.url(`${host}/next`)];
          const rules = JSON.stringify({ [action]: [{ urls }] });
          await tab.add(
            kind === FIREFOX
              ? urls.map((url) => `<link rel="prefetch" href="${url}">`).join('')
              : `<script type="speculationrules">${rules}</script>`,
          );
          await until(() => web.reached(`${host}/next`).length);
          await browser.ask('explain', urls[0]);
          await tab.showsPage(web.url(host));
          await tab.follow(urls[0]);
          // Puppeteer can lose a tab whose prerendered page is shown and left at once.
          assert.ok((await browser.showsTitle('This site may')).endsWith(`#${urls[0]}`));
          assertUnsent(t, place);
        });
      }

      it('lets a false hit through with history intact, and remembers it', async () => {
        const [start, host] = [threats.clean(), threats.falseHit()];
        const tab = await startAt(start);
        await tab.follow(web.url(`${host}/a#b`));
        await until(() =>
          browser.withApis(
            async (host) => JSON.stringify(await chrome.storage.session.get()).includes(host),
            host,
          ),
        );
        await tab.showsPage(web.url(`${host}/a#b`));
        assert.equal(web.reached(host).length, 1);
        await tab.goBack();
        await tab.showsPage(web.url(start));

        await settle();
        const before = threats.server.requests.length;
        await tab.follow(web.url(`${host}/again`));
        await tab.showsPage(web.url(`${host}/again`));
        assert.equal(web.reached(`${host}/again`).length, 1);
        assert.deepEqual(threats.server.requests.slice(before), []);
      });

      it('posts a form to a false hit exactly once', async () => {
        const tab = await startAt();
        const host = threats.falseHit();
        await tab.post(web.url(host));
        await tab.waitFor((host) => document.title === `POST ${host}`, host);
        assert.equal((await browser.ask('explain', host)).lists[0].result.verdict, 'clean');
        await tab.showsPage(web.url(host));
        assert.deepEqual(
          web.reached(host).map(({ method, body }) => [method, body]),
          [['POST', 'word=secret']],
        );
      });
    });
  }

  it('stops a second visit to a confirmed host before its request', async () => {
    const host = threats.older();
    const tab = await browser.newTab();
    for (const path of ['first', 'second']) {
      tab.enter(web.url(`${host}/${path}`));
      await tab.showsWarning(web.url(`${host}/${path}`));
    }
    assert.deepEqual(web.reached(`${host}/second`), []);
  });

  it('stops an address with heavy padding', async () => {
    const url = web.url(`${'a.'.repeat(50)}${threats.newest()}/?${'x'.repeat(500_000)}`);
    const tab = await browser.newTab();
    tab.enter(url);
    assert.ok((await tab.showsWarning(url)).text.length < 2000);
  });

  for (const age of kind.holds ? ['older'] : ['newest', 'older']) {
    it(`stops the URL that starts the browser: ${age}`, async (t) => {
      const host = threats[age]();
      await browser.restart(web.url(host));
      await (await browser.findTab(`#${web.url(host)}`)).showsWarning(web.url(host));
      t.diagnostic(`requests that left: ${web.reached(host).length}`);
      assert.ok(web.reached(host).length <= (kind.holds ? 0 : 1));
    });
  }
});
