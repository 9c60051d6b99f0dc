// The three ways the extension is installed, behind one interface.
import { readdirSync } from 'node:fs';
import { after, afterEach, before, describe } from 'node:test';
import { scratch } from '../../support/command.js';
import { installInChromium, installInChromiumByPolicy } from './chromium.js';
import { installInFirefox } from './firefox.js';
import { lacksMounts } from './policy-mount.js';
import { Tab } from './tab.js';
import { until } from './until.js';

/** `holds` says whether a request can wait for its verdict. */
export const CHROMIUM = { name: 'Chromium', install: installInChromium, holds: false };
export const CHROMIUM_BY_POLICY = {
  name: 'Chromium by policy',
  install: installInChromiumByPolicy,
  holds: true,
  skip: lacksMounts,
};
export const FIREFOX = { name: 'Firefox', install: installInFirefox, holds: true };
export const EVERY_BROWSER = [CHROMIUM, CHROMIUM_BY_POLICY, FIREFOX];

const ONLY = process.env.URLSIEVE_BROWSER;

export class Browser {
  #installed;
  #downloads = scratch();
  /** One of the extension's pages, kept open for its access to the `chrome` object. */
  #control;

  /**
   * `setup` has the `build` folder, and may have a `policy`, `secureOrigins`, a `webPort`, a
   * `trustedKey` and `allowsPrivateWindows`.
   */
  async start(kind, setup) {
    const folders = { profile: scratch(), downloads: this.#downloads };
    this.#installed = await kind.install({ secureOrigins: [], ...folders, ...setup });
    await this.#launch([]);
  }

  async restart(...startUrls) {
    await this.close();
    await this.#launch(startUrls);
  }

  async close() {
    await this.puppeteer?.close();
  }

  address(page) {
    return `${this.#installed.origin}/pages/${page}`;
  }

  /** Runs a function where the extension's APIs are. */
  withApis(action, ...values) {
    return this.#control.page.evaluate(action, ...values);
  }

  /** Sends one of the commands that the extension's pages send. */
  async ask(name, ...args) {
    const { value, failure } = await this.withApis(
      (message) => chrome.runtime.sendMessage(message),
      { name, args },
    );
    if (failure) throw new Error(failure.message);
    return value;
  }

  async newTab() {
    return new Tab(await this.puppeteer.newPage());
  }

  async open(url) {
    const tab = await this.newTab();
    tab.enter(url);
    await tab.showsPage(url);
    return tab;
  }

  /** Enters a URL in a new tab, and gives that tab with its warning's kind and words. */
  async warned(url) {
    const tab = await this.newTab();
    tab.enter(url);
    return Object.assign(tab, await tab.showsWarning(url));
  }

  /** Chooses from the context menu of the tab's first link. */
  chooseLinkMenuItem(tab, title) {
    return this.#installed.chooseLinkMenuItem(tab, title);
  }

  /** Waits for a tab that the test did not open itself. */
  findTab(addressPart) {
    return until(async () => {
      for (const tab of await this.#tabs()) {
        if ((await tab.read(() => location.href).catch(() => ''))?.includes(addressPart))
          return tab;
      }
    });
  }

  tabAddresses() {
    return this.withApis(async () => (await chrome.tabs.query({})).map(({ url = '' }) => url));
  }

  async closeTabs() {
    await this.withApis(async () => {
      const own = await chrome.tabs.getCurrent();
      const others = (await chrome.tabs.query({})).filter(({ id }) => id !== own.id);
      await Promise.allSettled(others.map(({ id }) => chrome.tabs.remove(id)));
    });
  }

  stopBackground() {
    return until(async () => {
      await this.#installed.stopBackground(this.#control.page);
      const running = await this.withApis(() =>
        chrome.runtime.getContexts({ contextTypes: ['BACKGROUND'] }),
      );
      return running.length === 0;
    });
  }

  /** Opens a private window at `url`. */
  async openPrivately(url) {
    await this.withApis((url) => void chrome.windows.create({ incognito: true, url }), url);
    return this.findTab(url);
  }

  /** A new background has no buckets in memory, and does not know that the server was down. */
  async forgetBuckets() {
    await this.stopBackground();
    await this.ask('overview');
  }

  /** Waits for the toolbar's mark on the tab that shows `url`. */
  marksLostFrame(url) {
    return until(() =>
      this.withApis(async (url) => {
        const { id } = (await chrome.tabs.query({})).find((tab) => tab.url === url);
        return chrome.action.getBadgeText({ tabId: id });
      }, url),
    );
  }

  /** Waits for a tab with that title, also one that Puppeteer has lost, and gives its address. */
  showsTitle(title) {
    return until(() =>
      this.withApis(
        async (title) =>
          (await chrome.tabs.query({})).find((tab) => tab.title?.includes(title))?.url,
        title,
      ),
    );
  }

  savedFiles() {
    return readdirSync(this.#downloads);
  }

  async #tabs() {
    await this.#installed.noticeTabs?.(this.puppeteer);
    const pages = await this.puppeteer.pages();
    return pages.filter((page) => page !== this.#control.page).map((page) => new Tab(page));
  }

  async #launch(startUrls) {
    this.puppeteer = await this.#installed.launch(startUrls);
    this.#control = await this.newTab();
    // The page is not there until the browser has installed the extension.
    await until(async () => {
      if (await this.#control.read(() => globalThis.chrome?.runtime?.id)) return true;
      await this.#control.page.goto(this.address('welcome.html#control'), { timeout: 1000 });
    });
    await until(() => this.ask('updateLists').then(() => true));
  }
}

/** Declares `tests(browser, kind)` once for each kind of browser, which they then share. */
export function inBrowsers(kinds, setup, tests) {
  for (const kind of kinds.filter(({ name }) => !ONLY || name === ONLY)) {
    describe(kind.name, { skip: kind.skip || (setup.policy && lacksMounts) }, () => {
      const browser = new Browser();
      before(async () => {
        await browser.start(kind, setup);
        if (setup.link) await browser.ask('addList', setup.link);
      });
      afterEach(() => browser.closeTabs());
      after(() => browser.close());
      tests(browser, kind);
    });
  }
}
