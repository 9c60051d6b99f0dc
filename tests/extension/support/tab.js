// A tab, driven as a user would. Puppeteer's own waiting hangs on a navigation that is stopped,
// so every step here starts something and then polls for its effect.
import { until } from './until.js';

const ANSWER_MS = 3000;

export class Tab {
  constructor(page) {
    this.page = page;
  }

  /** For reading only: a question to a page that is going away may never be answered. */
  read(probe, ...values) {
    const late = new Promise((resolve) => setTimeout(resolve, ANSWER_MS).unref());
    return Promise.race([this.page.evaluate(probe, ...values), late]);
  }

  waitFor(probe, ...values) {
    return until(
      Object.assign(() => this.read(probe, ...values), {
        toString: () => `${probe} for ${values} at ${this.page.url().slice(0, 200)}`,
      }),
    );
  }

  /** As if typed into the address bar. */
  enter(url) {
    this.page.goto(url, { timeout: 0 }).catch(() => {});
  }

  showsPage(url) {
    return this.waitFor((url) => location.href === url && document.readyState === 'complete', url);
  }

  showsText(selector, text) {
    return this.waitFor(
      (selector, text) => {
        const shown = document.querySelector(selector).textContent;
        if (!shown.includes(text)) throw new Error(`it shows "${shown}"`);
        return true;
      },
      selector,
      text,
    );
  }

  /** Waits for the warning about `url`, and gives its kind and its words. */
  showsWarning(url) {
    return this.waitFor(
      (url) =>
        location.hash === `#${url}` &&
        !document.getElementById('finding').hidden && {
          kind: document.body.dataset.kind,
          // biome-ignore lint/performance/useDomNodeTextContent: only what is visible counts
          text: document.body.innerText,
        },
      url,
    );
  }

  /** A click can close the page before the browser has acknowledged it. */
  async click(selector, options) {
    await this.page.bringToFront();
    const { x, y } = await this.waitFor((selector) => {
      const node = document.querySelector(selector);
      node.scrollIntoView({ block: 'nearest' });
      const { x, y, width, height } = node.getBoundingClientRect();
      return width > 0 && !node.disabled && { x: x + width / 2, y: y + height / 2 };
    }, selector);
    await this.page.mouse.click(x, y, options).catch(() => {});
  }

  async type(selector, text) {
    await this.click(selector);
    await this.page.keyboard.type(text);
  }

  valueIn(selector) {
    return this.read((selector) => document.querySelector(selector).value, selector);
  }

  async fillIn(selector, value) {
    await this.page.$eval(selector, (field, value) => Object.assign(field, { value }).id, value);
  }

  async add(markup) {
    await this.page.evaluate((markup) => {
      document.body.prepend(document.createRange().createContextualFragment(markup));
    }, markup);
  }

  async follow(url, attributes = '') {
    await this.add(`<p><a href="${url}" ${attributes}>link</a>`);
    await this.click('a');
  }

  async post(url) {
    await this.add(
      `<form method="post" action="${url}"><input name="word" value="secret"><button>send</button></form>`,
    );
    await this.click('button');
  }

  async goOn() {
    await this.click('summary');
    await this.click('#go-on');
  }

  async goBack() {
    await this.page.evaluate(() => void setTimeout(() => history.back()));
  }
}
