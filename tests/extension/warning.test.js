// The warning page: what it says, the ways off it, and what a web page cannot do with it.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { CHROMIUM, FIREFOX, inBrowsers } from './support/browsers.js';
import { buildExtension } from './support/package.js';
import { serveThreats } from './support/threats.js';
import { until } from './support/until.js';
import { startWeb } from './support/web.js';

const LOOKALIKE = 'xn--pypal-4ve.test';

const CID = 'bafybeigdyrzt5sfp7udm7hu76uh7y26nf3efuylqabf3oclgtqy55fbzdi';

const web = await startWeb();
const threats = await serveThreats({
  name: '<b>Our</b> list',
  entries: [
    LOOKALIKE,
    'two-kits.test/one',
    'two-kits.test/two',
    `gateway.test/ipfs/${CID}`,
    'mail.test/in?m=ann@b.example',
  ],
  widened: ['http://widened.test/login'],
});
const setup = { build: await buildExtension(), link: threats.link };

inBrowsers([CHROMIUM, FIREFOX], setup, (browser, kind) => {
  async function warnedTab(place, start = threats.clean()) {
    const tab = await browser.open(web.url(start));
    await tab.follow(web.url(place));
    return Object.assign(tab, await tab.showsWarning(web.url(place)));
  }

  it('names the threat, host, entry, feed, date and where to appeal, all as text', async () => {
    const host = threats.older();
    const tab = await warnedTab(`www.${host}/setup`);
    const { since } = (await browser.ask('explain', host)).lists[0].result;
    const day = new Date(since).toLocaleDateString('en-US', { dateStyle: 'long', timeZone: 'UTC' });
    assert.match(tab.text, /may harm your device/);
    assert.deepEqual(
      await tab.read(() =>
        [...document.querySelectorAll('#host, dd')].map((node) => node.textContent),
      ),
      [
        `www.${host}`,
        web.url(`www.${host}/setup`),
        host,
        '<b>Our</b> list',
        'vendor',
        day,
        'appeals@lists.example',
      ],
    );
    const report = new URL(await tab.read(() => document.querySelector('dd a').href));
    assert.equal(report.protocol + report.pathname, 'mailto:appeals@lists.example');
    assert.match(
      report.searchParams.get('body'),
      new RegExp(`Entry: .?${host}.?\\nList: .?<b>Our</b> list`),
    );
    assert.doesNotMatch(report.href, /setup/);
  });

  it('has Back to safety above the fold of a small window', async () => {
    const tab = await warnedTab(`${LOOKALIKE}/${'long/'.repeat(60)}`);
    await tab.page.setViewport({ width: 320, height: 480 });
    const { bottom, width } = await tab.waitFor(
      () =>
        innerWidth === 320 && {
          bottom: document.getElementById('back').getBoundingClientRect().bottom,
          width: document.documentElement.scrollWidth,
        },
    );
    assert.ok(bottom <= 480, `the button ends at ${bottom}`);
    assert.ok(width <= 320);
  });

  it('shows an international host in Punycode first', async () => {
    const tab = await warnedTab(LOOKALIKE);
    assert.match(tab.text, /xn--pypal-4ve\.test\s+This name has special letters .* “pаypal\.test”/);
  });

  it('says that only a page was reported when the site is listed for it', async () => {
    const { text } = await warnedTab('widened.test/other');
    assert.match(text, /A page on this site was reported/);
    assert.doesNotMatch((await warnedTab(threats.newest())).text, /A page on this site/);
  });

  it('shows where a wrapped link leads, and goes by that in the person’s own choices', async () => {
    const [allowed, blocked, listed] = [threats.newest(), threats.clean(), threats.newest()];
    const wrap = (host) => `https://www.google.com/url?q=https://${host}/login`;
    // The wrapper is a real site, so its warning is opened without it.
    const [keyed] = (await (await warnedTab(threats.newest())).read(() => location.href)).split(
      '#',
    );
    const verdictOf = async (host) =>
      (await browser.ask('review', { address: `${keyed}#${wrap(host)}`, tabId: 1, arrival: {} }))
        .finding.verdict;
    const tab = await browser.newTab();
    tab.enter(`${keyed}#${wrap(listed)}`);
    assert.match(
      (await tab.showsWarning(wrap(listed))).text,
      /by way of www\.google\.com.*Leads to/s,
    );
    assert.equal(await tab.read(() => document.getElementById('host').textContent), listed);

    await browser.ask('addSites', 'allowedSites', `google.com ${allowed}`);
    await browser.ask('addSites', 'blockedSites', blocked);
    assert.deepEqual(
      [await verdictOf(listed), await verdictOf(allowed), await verdictOf(blocked)],
      ['listed', 'allowed', 'blocked'],
    );
    await browser.ask('goOn', wrap(listed), listed);
    assert.equal(await verdictOf(listed), 'clean');
    await browser.open(web.url(listed));
  });

  it('goes on for a victim’s address whichever it is', async () => {
    const tab = await warnedTab('mail.test/in?m=bob@c.example');
    await tab.goOn();
    await tab.showsPage(web.url('mail.test/in?m=bob@c.example'));
    await browser.open(web.url('mail.test/in?m=eve@d.example'));
  });

  it('allows IPFS content under every gateway but a listed one', async () => {
    await warnedTab(`${threats.clean()}/ipfs/${CID}`);
    await browser.ask('addSites', 'allowedSites', `https://gateway.test/ipfs/${CID}`);
    await browser.open(web.url(`${CID}.ipfs.${threats.clean()}`));
    assert.equal((await warnedTab(`${threats.older()}/ipfs/${CID}`)).kind, 'malware');
  });

  it('stops a request whose check fails, and says why', async (t) => {
    // The background may wake and save its own session meanwhile.
    const startWith = (goneOn) =>
      until(async () => {
        const { session } = await browser.withApis(() => chrome.storage.session.get('session'));
        await browser.withApis((session) => chrome.storage.session.set({ session }), {
          ...session,
          goneOn,
        });
        await browser.stopBackground();
        return JSON.stringify((await browser.ask('overview')).goneOn) === JSON.stringify(goneOn);
      });
    // A session that has lost its shape makes the check throw.
    await startWith(null);
    t.after(() => startWith([]));
    const listed = threats.newest();
    const { kind, text } = await browser.warned(web.url(listed));
    assert.equal(kind, 'unconfirmed');
    assert.match(text, /What went wrong\s+.*null/);
    assert.deepEqual(web.reached(listed), []);
  });

  it('works by keyboard', async () => {
    const start = threats.clean();
    const tab = await warnedTab(threats.newest(), start);
    const firstStop = await until(async () => {
      await tab.page.keyboard.press('Tab');
      return tab.read(
        () => document.activeElement !== document.body && document.activeElement.outerHTML,
      );
    });
    assert.match(firstStop, /^<button id="back"/);
    await tab.page.keyboard.press('Enter').catch(() => {});
    await tab.showsPage(web.url(start));
  });

  it('goes on only at a second step, and warns again when that is undone', async () => {
    const host = threats.newest();
    const url = web.url(`${host}/a?b#c`);
    const tab = await warnedTab(`${host}/a?b#c`);
    assert.equal(await tab.read(() => document.getElementById('go-on').checkVisibility()), false);
    await tab.goOn();
    await tab.showsPage(url);
    await browser.stopBackground();
    await tab.follow(web.url(`${host}/next`));
    await tab.showsPage(web.url(`${host}/next`));

    const options = await browser.open(browser.address('options.html#sites'));
    await options.showsText('#gone-on-rows', host);
    await options.click(`#gone-on-rows button[aria-description="${host}"]`);
    await tab.showsWarning(web.url(`${host}/next`));
    tab.enter(web.url(`${host}/later`));
    await tab.showsWarning(web.url(`${host}/later`));
    assert.deepEqual(web.reached(`${host}/later`), []);
  });

  it('goes on for that entry alone', async () => {
    const tab = await warnedTab('two-kits.test/one');
    await tab.goOn();
    await tab.showsPage(web.url('two-kits.test/one'));
    await tab.follow(web.url('two-kits.test/two'));
    assert.equal((await tab.showsWarning(web.url('two-kits.test/two'))).kind, 'phishing');
  });

  it('returns to a stopped form on going on, and sends it once', async () => {
    const [start, host] = [threats.clean(), threats.newest()];
    const tab = await browser.open(web.url(start));
    await tab.post(web.url(host));
    await tab.showsWarning(web.url(host));
    await tab.goOn();
    await tab.showsPage(web.url(start));
    assert.deepEqual(web.reached(host), []);
    await tab.post(web.url(host));
    await tab.showsPage(web.url(host));
    assert.deepEqual(
      web.reached(host).map(({ method }) => method),
      ['POST'],
    );
  });

  it('is milder without confirmation, and Retry settles it either way', async () => {
    await browser.forgetBuckets();
    const listed = threats.newest();
    // Ordinary Chromium sends the request to a false hit, and covers its page.
    const falseHits = kind.holds ? [threats.falseHit()] : [];
    const tabs = await threats.whileDown(async () => {
      const opened = [];
      for (const host of [listed, ...falseHits]) opened.push(await warnedTab(host));
      return opened;
    });
    for (const tab of tabs) {
      assert.match(tab.text, /Possible match, could not be confirmed.*503/s);
      await tab.click('#retry');
    }
    await tabs[0].showsText('h1', 'steal your passwords');
    assert.deepEqual(web.reached(listed), []);
    for (const host of falseHits) {
      await tabs[1].showsPage(web.url(host));
      assert.equal(web.reached(host).length, 1);
    }
  });

  it('does not let a request through when the list’s server never answers', async (t) => {
    await browser.forgetBuckets();
    t.after(threats.hang());
    const host = threats.newest();
    assert.equal((await warnedTab(host)).kind, 'unconfirmed');
    assert.deepEqual(web.reached(host), []);
  });

  it('takes a tab nowhere when a web page opens it', async () => {
    const target = threats.clean();
    const tab = await browser.open(web.url(threats.clean()));
    await tab.follow(browser.address(`warning.html?guess#${web.url(target)}`));
    await tab.showsText('h1', 'nothing to check');
    assert.deepEqual(web.reached(target), []);
  });

  it('opens no javascript: or data: address, even with the key', async () => {
    const [keyed] = (await (await warnedTab(threats.newest())).read(() => location.href)).split(
      '#',
    );
    for (const url of ['javascript:document.title=1', 'data:text/html,hello']) {
      const tab = await browser.open(`${keyed}#${url}`);
      await tab.showsText('h1', 'nothing to check');
      assert.equal(await tab.read(() => document.getElementById('more').hidden), true);
    }
  });

  it('does nothing in a frame, even with the key', async () => {
    const [keyed] = (await (await warnedTab(threats.newest())).read(() => location.href)).split(
      '#',
    );
    const [target, onTop] = [threats.clean(), threats.clean()];
    const tab = await browser.open(web.url(threats.clean()));
    await tab.add(`<iframe src="${keyed}#${web.url(target)}"></iframe>`);
    // At the top of a tab the same address does lead on, and this one began later.
    const top = await browser.newTab();
    top.enter(`${keyed}#${web.url(onTop)}`);
    await top.showsPage(web.url(onTop));
    assert.deepEqual(web.reached(target), []);
  });
});
