// Sends tabs to the warning, and knows enough of their history for the way back.

import { judge, stops } from './verdicts.js';
import { WARNING_PAGE, warningAddress } from './warning-address.js';

/**
 * @typedef {'link' | 'form' | 'sentForm' | 'frame' | 'download' | 'openTab'} Route
 * @typedef {{ tabId: number, url: string, timeStamp: number }} Visit
 * @typedef {object} Trail
 * @property {number} pageAt when the tab last showed a new web page
 * @property {number} warningAt when it last showed the warning
 * @property {boolean} cameBack whether it reached this page by Back from the warning
 * @property {Visit & { route: Route }} [stop] the last visit that was stopped
 * @property {Visit} [sentForm] a form post whose verdict is not in yet
 */

/** Needed only for the moments around a warning, so it may go with the worker. @type {Map<number, Trail>} */
const trails = new Map();

/** @param {number} tabId */
function trailOf(tabId) {
  const trail = trails.get(tabId) ?? { pageAt: 0, warningAt: 0, cameBack: false };
  trails.set(tabId, trail);
  return trail;
}

/**
 * The stop whose warning the tab has not shown yet.
 * @param {Trail} trail
 */
const pendingStop = ({ stop, warningAt }) =>
  stop && stop.timeStamp > warningAt ? stop : undefined;

/** @param {{ method: string }} request */
export const routeOf = ({ method }) => (method === 'GET' ? 'link' : 'form');

export function followTabs() {
  chrome.tabs.onRemoved.addListener((tabId) => trails.delete(tabId));
  chrome.webNavigation.onCommitted.addListener((commit) => {
    if (commit.frameId !== 0) return;
    const trail = trailOf(commit.tabId);
    const wasOnWarning = trail.warningAt > trail.pageAt;
    trail.cameBack = wasOnWarning && commit.transitionQualifiers.includes('forward_back');
    trail[commit.url.startsWith(WARNING_PAGE) ? 'warningAt' : 'pageAt'] = commit.timeStamp;
  });
}

/**
 * Records why a tab is on its way to the warning. Of two reports of one visit, the first counts.
 * @param {Visit} visit
 * @param {Route} route
 */
export function noteStop({ tabId, url, timeStamp }, route) {
  const trail = trailOf(tabId);
  if (pendingStop(trail)?.url === url) return;
  trail.stop = { tabId, url, timeStamp, route };
}

/**
 * @param {Visit} visit
 * @param {Route} route
 */
export async function showWarning(visit, route) {
  const trail = trailOf(visit.tabId);
  if (trail.warningAt > visit.timeStamp) return;
  // Reports come in bursts, and a second move would put a second warning in the history.
  if (pendingStop(trail) && (await isBoundForWarning(visit.tabId))) return;
  noteStop(visit, route);
  await chrome.tabs.update(visit.tabId, { url: warningAddress(visit.url) });
}

/** @param {number} tabId */
async function isBoundForWarning(tabId) {
  const { pendingUrl, url } = await chrome.tabs.get(tabId);
  return (pendingUrl ?? url)?.startsWith(WARNING_PAGE);
}

/**
 * For what is already in a tab, or must not be sent twice: the tab stays unless the verdict stops it.
 * @param {Visit} visit
 * @param {Route} route
 */
export async function confirmInPlace(visit, route) {
  const trail = trailOf(visit.tabId);
  const { cameBack, stop } = trail;
  if (route === 'sentForm') trail.sentForm = visit;
  const finding = await judge(visit.url);
  const { sentForm } = trail;
  if (sentForm === visit) trail.sentForm = undefined;
  if (!stops(finding)) return;
  // The form's answer is reported too, as a link, and that report's verdict can come first.
  if (sentForm?.url === visit.url) return showWarning(sentForm, 'sentForm');
  const isRetreating = cameBack && stop?.url === visit.url && ['link', 'frame'].includes(route);
  if (!isRetreating) return showWarning(visit, route);
  // Another warning on top of this page would trap the Back button.
  await chrome.tabs.goBack(visit.tabId).catch(() => showWarning(visit, route));
}

/**
 * How a tab came to the warning. `shown` says that the page lies just behind it in the history.
 * @param {number} tabId
 * @param {string} url
 * @returns {{ route: Route, shown: boolean }}
 */
export function arrivalOf(tabId, url) {
  const { stop, pageAt } = trailOf(tabId);
  if (stop?.url !== url) return { route: 'link', shown: false };
  const { route, timeStamp } = stop;
  return { route, shown: route === 'frame' || route === 'openTab' || pageAt >= timeStamp };
}

/**
 * Whether a request is likely the Back button, going from a warning to the page behind it.
 * @param {Visit} visit
 */
export function isBackFromWarning({ tabId, url }) {
  const { warningAt, pageAt } = trailOf(tabId);
  return warningAt > pageAt && arrivalOf(tabId, url).shown;
}

/**
 * Warns in a new tab, unless the click that began the download has just led to a warning.
 * @param {string[]} urls the download's first and last address
 * @param {string} url the one that was stopped
 * @param {number} startedAt
 */
export async function warnOfDownload(urls, url, startedAt) {
  const sameClickMs = 10_000;
  for (const { stop } of trails.values()) {
    const isRecent = stop && startedAt - stop.timeStamp < sameClickMs;
    if (isRecent && stop.route !== 'download' && urls.includes(stop.url)) return;
  }
  const { id = 0 } = await chrome.tabs.create({ url: warningAddress(url) });
  noteStop({ tabId: id, url, timeStamp: Date.now() }, 'download');
}
