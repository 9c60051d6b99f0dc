// The two ways off the warning page: back to safety, and on to the page.

/** @typedef {ReturnType<typeof import('../background/navigation/warnings.js').arrivalOf>} Arrival */

const BOUNCE_MS = 5000;
const STUCK_MS = 1500;

// The page before this one can send the tab straight to a warning again.
const hasBounced = Date.now() - Number(sessionStorage.wentBackAt) < BOUNCE_MS;

/** @param {Arrival} arrival */
export function backToSafety({ route, shown }) {
  const steps = shown ? 2 : 1;
  // A tab that was already open can have any number of the site's pages behind it.
  if (hasBounced || route === 'openTab' || history.length <= steps) return replaceWithNewTab();
  sessionStorage.wentBackAt = Date.now();
  goBack(steps, replaceWithNewTab);
}

/**
 * Going back from a warning can land on the listed page, which a redirect then turns into the same
 * warning again.
 * @returns {boolean} whether that has just happened, and the tab is going back further
 */
export function resumeGoingBack() {
  const [{ type }] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType('navigation')
  );
  const subject = location.hash;
  const isRepeat = type === 'back_forward' && !history.state && sessionStorage.subject === subject;
  sessionStorage.subject = subject;
  if (!isRepeat) return false;
  // So that the Forward button can stop here.
  history.replaceState({ route: 'link', shown: false }, '');
  goBack(1, replaceWithNewTab);
  return true;
}

/**
 * Leaves the history as if there had been no warning. A form is never sent again from here: the tab
 * returns to it, or to its result.
 * @param {string} url
 * @param {Arrival} arrival
 */
export function continueTo(url, { route, shown }) {
  const load = () => location.replace(url);
  if (route === 'form' || route === 'sentForm') goBack(1, replaceWithNewTab);
  else if (shown) goBack(1, load);
  else load();
}

/**
 * A page cannot tell how much history lies behind it, and going too far back does nothing.
 * @param {number} steps
 * @param {() => unknown} otherwise
 */
function goBack(steps, otherwise) {
  const timer = setTimeout(otherwise, STUCK_MS);
  for (const leaving of ['beforeunload', 'pagehide']) {
    addEventListener(leaving, () => clearTimeout(timer), { once: true });
  }
  history.go(-steps);
}

/** Firefox lets no extension send an existing tab to the new-tab page. */
async function replaceWithNewTab() {
  const tab = await chrome.tabs.getCurrent();
  await chrome.tabs.create({ index: tab?.index });
  if (tab?.id) await chrome.tabs.remove(tab.id);
}
