// For a request that has left or a page that is already there. The tab stays where it is, so that
// nothing is sent twice, and the page is covered until its verdict.

import { emptyFrame, inFrame, isFrozen, SCRIPT_WAIT_MS } from './frames.js';
import { judged, shownIn, TOP_FRAME } from './tab-state.js';
import { stateOf, tell } from './tabs.js';
import { within } from './time-limit.js';
import { judge, outcomeOf, screen } from './verdicts.js';
import { showWarning } from './warnings.js';

/** @typedef {import('./tab-state.js').Suspect} Suspect */

// A page that was in use, or was cleared before, is not interrupted for a prompt verdict.
const GRACE_MS = 1000;

/**
 * Judges a suspect, and acts if it is dangerous.
 * @param {number} tabId
 * @param {Suspect} suspect
 * @param {{ retry?: boolean }} [options]
 */
export async function settle(tabId, suspect, options) {
  const finding = await judge(suspect.url, options);
  if (tell(tabId, judged, suspect, outcomeOf(finding))) removePage(tabId, suspect);
  return finding;
}

/**
 * @param {number} tabId
 * @param {number} frameId
 * @param {{ retry?: boolean }} [options]
 * @returns the findings that keep the frame's page covered
 */
export async function settleFrame(tabId, frameId, options) {
  const suspects = shownIn(stateOf(tabId), frameId);
  const findings = await Promise.all(suspects.map((suspect) => settle(tabId, suspect, options)));
  return findings.filter((finding) => outcomeOf(finding) !== 'clear');
}

/**
 * Covers a frame's page if it has suspects. The cover lifts itself when covers.js tells it to.
 * @param {number} tabId
 * @param {number} frameId
 */
export async function coverUntilVerdict(tabId, frameId) {
  const suspects = shownIn(stateOf(tabId), frameId);
  if (suspects.length === 0) return;
  const settling = settleFrame(tabId, frameId);
  if (suspects.every(({ route, url }) => route === 'openTab' || screen(url) === 'doubtful')) {
    const isClear = (await within(GRACE_MS, settling))?.length === 0;
    // A cover from an earlier attempt asks again.
    if (isClear) return chrome.tabs.sendMessage(tabId, 'askAgain', { frameId }).catch(() => {});
  }
  const inject = () =>
    chrome.scripting.executeScript({ ...inFrame(tabId, frameId), files: ['/content/cover.js'] });
  // The page may have moved on to the next just then.
  const covering = inject()
    .catch(inject)
    .catch(() => undefined);
  await settling;
  if (await within(SCRIPT_WAIT_MS, covering)) return;
  if (!(await isFrozen(tabId))) removeUncleared(tabId, suspects);
}

/**
 * For a page that cannot be kept covered.
 * @param {number} tabId
 * @param {Suspect[]} suspects its own
 */
export function removeUncleared(tabId, suspects) {
  const left = suspects.find((suspect) => stateOf(tabId).suspects.includes(suspect));
  if (left) removePage(tabId, left);
}

/**
 * @param {number} tabId
 * @param {Suspect} suspect
 */
export function removePage(tabId, suspect) {
  return suspect.frameId === TOP_FRAME ? showWarning(tabId, suspect) : emptyFrame(tabId, suspect);
}
