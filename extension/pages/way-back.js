// The two ways off the warning page: back to safety, and on to the page. Each settles only if the
// tab is still here, so that its button stays busy through a second click.

/** @typedef {import('../background/navigation/commands.js').Arrival} Arrival */

const STUCK_MS = 3000;
const GO_ON_DELAY_MS = 700;

/** Whether Back or Forward led here. Firefox does not tell the background, after a redirect. */
export function isTraversal() {
  const [load] = performance.getEntriesByType('navigation');
  return /** @type {PerformanceNavigationTiming} */ (load).type === 'back_forward';
}

/**
 * Past the listed page too, if it has an entry in the history.
 * @param {Arrival} arrival
 */
export const stepsToSafety = ({ shown }) => (shown ? 2 : 1);

/**
 * Leaves the history as if there had been no warning. A form is never sent again from here: the tab
 * returns to it, or to its result.
 * @param {string} url
 * @param {Arrival} arrival
 */
export async function continueTo(url, arrival) {
  const { route, shown } = arrival;
  const load = () => location.replace(url);
  if (route === 'heldDownload') await leaveTab();
  else if (route === 'form') await goBack(stepsToSafety(arrival));
  else if (route === 'sentForm') await goBack(1);
  else if (shown) await goBack(1, load);
  else load();
}

/**
 * A page cannot tell how much of the history lies behind it, and going too far back does nothing.
 * @param {number} steps
 * @param {() => unknown} [otherwise]
 */
export async function goBack(steps, otherwise = leaveTab) {
  if (steps >= history.length) return otherwise();
  const isStuck = await new Promise((resolve) => {
    const timer = setTimeout(resolve, STUCK_MS, true);
    addEventListener('beforeunload', () => clearTimeout(timer), { once: true });
    addEventListener('pagehide', () => resolve(false), { once: true });
    history.go(-steps);
  });
  if (isStuck) await otherwise();
}

/** With no page to go back to, the tab gives way to its opener, or else to a new tab. */
async function leaveTab() {
  const { id = 0, index, openerTabId } = (await chrome.tabs.getCurrent()) ?? {};
  const isPopup = (await chrome.windows.getCurrent()).type === 'popup';
  const opener =
    openerTabId && (await chrome.tabs.update(openerTabId, { active: true }).catch(() => undefined));
  // Firefox lets no extension send an existing tab to the new-tab page.
  if (!opener && !isPopup) await chrome.tabs.create({ index });
  await chrome.tabs.remove(id);
}

/**
 * A site can time a warning to appear under clicks that were meant for something else. So Go on is
 * a second step, which takes no click for a moment after it has been opened.
 * @param {HTMLElement} details
 * @param {HTMLElement} button inside it
 */
export function delayAfterOpening(details, button) {
  button.setAttribute('disabled', '');
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  details.ontoggle = () => {
    button.setAttribute('disabled', '');
    clearTimeout(timer);
    timer = setTimeout(() => button.removeAttribute('disabled'), GO_ON_DELAY_MS);
  };
}
