// What a person does on the extension's own pages.

export async function submit(tab, field, value) {
  await tab.waitFor(
    () => document.readyState === 'complete' && !document.querySelector('[aria-busy]'),
  );
  await tab.fillIn(field, value);
  await tab.click(`form:has(${field}) button`);
}

/** The popup describes the active tab, so it is opened behind that one. */
export async function popupFor(browser, tab) {
  await tab.page.bringToFront();
  await browser.withApis(
    (url) => chrome.tabs.create({ url, active: false }),
    browser.address('popup.html'),
  );
  const popup = await browser.findTab('popup.html');
  await popup.waitFor(() => !document.getElementById('tab').hidden);
  return popup;
}

export const shows = (tab, selector) =>
  tab.waitFor((selector) => document.querySelector(selector)?.checkVisibility(), selector);

export const hides = (tab, selector) =>
  tab.waitFor((selector) => !document.querySelector(selector)?.checkVisibility(), selector);

export const textOf = (tab, selector) =>
  tab.waitFor((selector) => document.querySelector(selector).textContent, selector);

export async function doubleClick(tab, selector) {
  await tab.page.bringToFront();
  await shows(tab, selector);
  await tab.page.click(selector, { count: 2, delay: 150 });
}

/** Runs `action` while a list's server answers as `intercept` does. */
export async function whileAnswering({ server }, intercept, action) {
  server.intercept = intercept;
  try {
    return await action();
  } finally {
    server.intercept = undefined;
  }
}
