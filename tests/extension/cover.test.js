// A request that has left is never sent again: its page is covered until the verdict.
import assert from 'node:assert/strict';
import { beforeEach, it } from 'node:test';
import { CHROMIUM, CHROMIUM_BY_POLICY, FIREFOX, inBrowsers } from './support/browsers.js';
import { coverOf } from './support/cover.js';
import { buildExtension } from './support/package.js';
import { serveThreats } from './support/threats.js';
import { until } from './support/until.js';
import { startWeb } from './support/web.js';

const web = await startWeb();
const threats = await serveThreats();
const setup = { build: await buildExtension(), link: threats.link };

const CARD_FORM = `<input autofocus style="position: fixed; inset: 0; width: 100%; height: 100%">
  <script>window.taken = ''; onkeydown = ({ key }) => { taken += key; };</script>`;

const methodsAt = (place) => web.reached(place).map(({ method }) => method);

async function typeCardNumber(tab) {
  await tab.page.mouse.click(20, 20);
  await tab.page.keyboard.type('4111');
  await tab.page.keyboard.press('Escape');
  return tab.read(() => [document.querySelector('input').value, window.taken]);
}

inBrowsers([CHROMIUM, FIREFOX], setup, (browser, kind) => {
  beforeEach(() => browser.forgetBuckets());
  const start = () => browser.open(web.url(threats.clean()));

  /** A code that works once, as after signing in. */
  function callbackAt(host) {
    let isUsed = false;
    const callback = web.handle(`${host}/cb?code=one`, (response) => {
      response.writeHead(200, { 'content-type': 'text/html' });
      response.end(`<title>${isUsed ? 'code already used' : 'signed in'}</title><input>`);
      isUsed = true;
    });
    const authorize = web.handle(`${threats.clean()}/authorize`, (response) =>
      response.writeHead(303, { location: callback }).end(),
    );
    return { authorize, callback };
  }

  it('signs in through a false hit, with one request', async () => {
    const host = threats.falseHit();
    const { authorize, callback } = callbackAt(host);
    const tab = await start();
    await tab.follow(authorize);
    await tab.showsPage(callback);
    await until(async () => {
      await tab.type('input', 'x');
      return tab.valueIn('input');
    });
    assert.equal(await tab.read(() => document.title), 'signed in');
    assert.deepEqual(methodsAt(host), ['GET']);
  });

  it('signs in through a false hit in a popup, which keeps its opener', async () => {
    const host = threats.falseHit();
    const { authorize, callback } = callbackAt(host);
    const tab = await start();
    await tab.add(`<button onclick="window.open('${authorize}', '', 'popup')">sign in</button>`);
    await tab.click('button');
    const popup = await browser.findTab(callback);
    await browser.ask('explain', callback);
    await coverOf(browser, popup, callback).isLifted();
    assert.deepEqual(await popup.read(() => [document.title, Boolean(opener)]), [
      'signed in',
      true,
    ]);
    assert.deepEqual(methodsAt(host), ['GET']);
  });

  it('fetches a download from a false hit once', async () => {
    const host = threats.falseHit();
    await (await start()).follow(web.url(`${host}/${host}.txt`));
    await browser.ask('explain', host);
    await until(() => browser.savedFiles().includes(`${host}.txt`));
    assert.deepEqual(methodsAt(host), ['GET']);
  });

  it('keeps an open page and its draft when an update cannot be confirmed', async () => {
    const host = threats.clean();
    const url = web.page(host, '<textarea></textarea>');
    const tab = await browser.open(url);
    await tab.type('textarea', 'draft');
    await threats.publish('add', host);
    threats.server.intercept = ({ url }, response) =>
      url.startsWith('/buckets/') && response.writeHead(503).end();
    await browser.ask('updateLists');
    const cover = coverOf(browser, tab, url);
    assert.doesNotMatch(await cover.isUnconfirmed(), /password/);

    threats.server.intercept = undefined;
    await threats.publish('remove', host);
    await browser.ask('updateLists');
    await cover.isLifted();
    assert.equal(await tab.valueIn('textarea'), 'draft');
    assert.deepEqual(methodsAt(host), ['GET']);
  });

  if (kind.holds) return;

  for (const wayOn of ['Retry', 'Go on']) {
    it(`keeps a payment’s receipt while the list is down, until ${wayOn}`, async () => {
      const host = threats.falseHit();
      const url = web.page(host, '<title>receipt</title>');
      const tab = await start();
      const cover = coverOf(browser, tab, url);
      await threats.whileDown(async () => {
        await tab.post(url);
        const words = await cover.isUnconfirmed();
        assert.match(words, /could not be confirmed.*503/s);
        assert.doesNotMatch(words, /password/);
        await browser.stopBackground();
        if (wayOn !== 'Go on') return;
        await cover.click('summary');
        await cover.click('.goOn');
        await cover.isLifted();
      });
      if (wayOn === 'Retry') await cover.click('.retry');
      await cover.isLifted();
      assert.equal(await tab.read(() => document.title), 'receipt');
      assert.deepEqual(methodsAt(host), ['POST']);
    });
  }

  it('takes no card number while the list hangs, and then warns', async (t) => {
    const host = threats.older();
    const url = web.page(host, CARD_FORM);
    const tab = await start();
    const resume = threats.hang();
    t.after(resume);
    await tab.post(url);
    await coverOf(browser, tab, url).isUp();
    await tab.showsPage(url);
    assert.deepEqual(await typeCardNumber(tab), ['', '']);
    resume();
    assert.match((await tab.showsWarning(url)).text, /already been sent.*change that password/s);
    assert.deepEqual(methodsAt(host), ['POST']);
  });

  for (const [how, leadOn] of [
    ['a redirect', (host, to) => web.redirect(host, to)],
    ['a script', (host, to) => web.page(host, `<script>location = '${to}'</script>`)],
  ]) {
    it(`covers the unlisted page that a listed one reaches by ${how}`, async () => {
      const landing = web.page(threats.clean(), CARD_FORM);
      const url = leadOn(threats.older(), landing);
      const tab = await start();
      const cover = coverOf(browser, tab, landing);
      await threats.whileDown(async () => {
        await tab.follow(url);
        await cover.isUnconfirmed();
        assert.deepEqual(await typeCardNumber(tab), ['', '']);
      });
      await cover.click('.retry');
      assert.equal((await tab.showsWarning(url)).kind, 'malware');
    });
  }

  it('stays over a harmless page with effects and a dialog of its own', async () => {
    const style =
      'html { filter: invert(1); transform: scale(0.9); opacity: 0.9 } div { display: none }';
    const url = web.page(threats.falseHit(), `<style>${style}</style><dialog>Cookies?</dialog>`);
    const tab = await start();
    const cover = coverOf(browser, tab, url);
    await threats.whileDown(async () => {
      await tab.follow(url);
      await cover.isUnconfirmed();
      await tab.page.evaluate(() => document.querySelector('dialog').showModal());
      await tab.waitFor(() => document.activeElement.localName === 'div');
      await cover.click('summary');
      await cover.click('.goOn');
      await cover.isLifted();
    });
    assert.ok(await tab.read(() => document.querySelector('dialog').open));
  });

  it('goes back to safety from the cover', async () => {
    const [home, url] = [web.url(threats.clean()), web.url(threats.older())];
    const tab = await browser.open(home);
    await threats.whileDown(async () => {
      await tab.follow(url);
      await coverOf(browser, tab, url).click('.backToSafety');
      await tab.showsPage(home);
    });
  });

  for (const [deed, script] of [
    ['removes the cover', `document.querySelector('html > div').remove()`],
    ['clicks on it', `document.querySelector('html > div').click()`],
    ['rewrites its document', `document.open(); document.write('<input>'); document.close()`],
    [
      'keeps drawing over it',
      `document.body.innerHTML = '<p popover="manual">Your card number?';
       setInterval(() => { document.body.firstChild.hidePopover(); document.body.firstChild.showPopover(); }, 20)`,
    ],
  ]) {
    it(`warns of a page that ${deed}`, async () => {
      const host = threats.older();
      const tab = await start();
      await threats.whileDown(async () => {
        await tab.follow(web.url(host));
        await coverOf(browser, tab, web.url(host)).isUnconfirmed();
        await tab.page.evaluate(script);
        assert.equal((await tab.showsWarning(web.url(host))).kind, 'unconfirmed');
      });
      assert.deepEqual(methodsAt(host), ['GET']);
    });
  }

  it('covers an unconfirmed frame alone, and leaves the focus where it is', async () => {
    const url = web.page(threats.clean(), '<textarea></textarea>');
    const tab = await browser.open(url);
    await tab.type('textarea', 'dra');
    await threats.whileDown(async () => {
      await tab.add(`<iframe src="${web.url(threats.falseHit())}"></iframe>`);
      await coverOf(browser, tab, url).isUnconfirmed();
    });
    await tab.page.keyboard.type('ft');
    assert.equal(await tab.valueIn('textarea'), 'draft');
  });

  for (const [name, isKept] of [
    ['falseHit', true],
    ['older', false],
  ]) {
    it(`holds a download while the list is down, and Retry settles it: ${name}`, async () => {
      const host = threats[name]();
      let finish;
      const url = web.handle(`${host}/${host}.txt`, (response) => {
        response.writeHead(200, {
          'content-type': 'text/plain',
          'content-disposition': 'attachment',
        });
        response.write('x'.repeat(5000));
        finish = () => response.end();
      });
      const tab = await start();
      const warning = await threats.whileDown(async () => {
        await tab.follow(url);
        const warning = await browser.findTab(`#${url}`);
        assert.match((await warning.showsWarning(url)).text, /waiting for the check/);
        return warning;
      });
      finish();
      await warning.click('#retry');
      if (!isKept) await warning.showsText('#route', 'was stopped');
      const names = () => browser.savedFiles().filter((file) => file.includes(host));
      await until(() => names().join() === (isKept ? `${host}.txt` : ''));
      assert.deepEqual(methodsAt(host), ['GET']);
    });
  }
});

const policy = { lists: [threats.link], preventGoingOn: true };

inBrowsers([CHROMIUM_BY_POLICY], { build: setup.build, policy }, (browser) => {
  it('offers no way on from the cover when policy forbids it', async () => {
    await until(async () => (await browser.ask('overview')).health === 'on');
    const place = threats.olderPath();
    const tab = await browser.open(web.url(place.split('/')[0]));
    await threats.whileDown(async () => {
      await tab.page.evaluate(() => history.pushState(null, '', '/kit'));
      const words = await coverOf(browser, tab, web.url(place)).isUnconfirmed();
      assert.match(words, /Retry/);
      assert.doesNotMatch(words, /I understand the risk/);
    });
  });
});
