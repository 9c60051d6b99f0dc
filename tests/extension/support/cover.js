// The cover over a page. Only an extension can look into its closed shadow root.
import { until } from './until.js';

/** Runs in the extension's page, and gives the cover's words and the place of one of its parts. */
async function look(url, selector) {
  const { id } = (await chrome.tabs.query({})).find((tab) => tab.url === url);
  const frames = await chrome.scripting.executeScript({
    target: { tabId: id, allFrames: true },
    injectImmediately: true,
    args: [selector],
    func: (selector) => {
      const host = document.querySelector('html > div');
      const root = host && (host.openOrClosedShadowRoot ?? chrome.dom.openOrClosedShadowRoot(host));
      const part = root?.querySelector(`dialog:modal ${selector}`);
      if (!part?.checkVisibility() || part.disabled) return undefined;
      part.scrollIntoView({ block: 'nearest' });
      const { x, y, width, height } = part.getBoundingClientRect();
      // biome-ignore lint/performance/useDomNodeTextContent: only what is visible counts
      return { text: root.querySelector('main').innerText, x: x + width / 2, y: y + height / 2 };
    },
  });
  return frames.find(({ result }) => result)?.result;
}

/** Of the tab that shows `url`, in any of its frames. */
export function coverOf(browser, tab, url) {
  const find = (selector) => until(() => browser.withApis(look, url, selector));
  return {
    isUp: () => find('h1'),
    /** Gives its words. */
    isUnconfirmed: async () => (await find('.retry')).text,
    isLifted: () => until(async () => !(await browser.withApis(look, url, 'h1'))),
    async click(selector) {
      await tab.page.bringToFront();
      const { x, y } = await find(selector);
      await tab.page.mouse.click(x, y).catch(() => {});
    },
  };
}
