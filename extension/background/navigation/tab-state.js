// What is known of a tab around a warning, and how each event changes it. It is plain data and
// uses no browser API.
//
//   requested, pageShown, found          a URL that the filter hit becomes a suspect of its frame
//   judged                               a clean suspect goes; a listed one calls for the warning
//   stopped, warningShown                the tab sets out for the warning, and arrives
//   retreating, warningLoaded, touched   the person goes back, until they use a page again

/**
 * @typedef {'link' | 'form' | 'sentForm' | 'frame' | 'download' | 'heldDownload' | 'openTab'} Route
 * @typedef {'person' | 'page' | 'history'} Cause who began a navigation; `page` includes a click
 *
 * @typedef {object} Stop why a tab goes to the warning
 * @property {string} url
 * @property {Route} route
 * @property {Cause} cause
 * @property {boolean} shown whether it has an entry in the history, just behind the warning's
 * @property {boolean} [isByRule] whether a rule blocked the request, before any check
 * @property {number} [downloadId] a download that waits for the outcome
 *
 * @typedef {Stop & { frameId: number, requestId?: string, leadsTo?: string }} Suspect
 *   a URL that awaits its verdict; `leadsTo` is where its request has been redirected so far
 *
 * @typedef {object} TabState
 * @property {Suspect[]} suspects
 * @property {Stop} [stop] the warning that the tab is bound for
 * @property {Stop} [warning] the one that it shows
 * @property {string} [lastWarned] the URL of the warning that it showed just before that one
 * @property {{ host: string, bounces: number, endsAt: number }} [retreat]
 */

export const TOP_FRAME = 0;

// Longer than the countdown of a page that says "you will be redirected".
const RETREAT_MS = 12_000;

/** @returns {TabState} */
export const newTabState = () => ({ suspects: [] });

/** @param {TabState} tab */
export const isIdle = ({ suspects, stop, warning, retreat }) =>
  suspects.length === 0 && !stop && !warning && !retreat;

/** @param {string} url */
const hostOf = (url) => URL.parse(url)?.hostname ?? '';

/** @param {string | undefined} url */
const withoutFragment = (url) => url?.split('#')[0];

/**
 * @param {Suspect} suspect
 * @param {string} url
 */
const isOnItsWayTo = ({ shown, leadsTo }, url) =>
  !shown && withoutFragment(leadsTo) === withoutFragment(url);

/**
 * The suspects that keep a frame's page covered.
 * @param {TabState} tab
 * @param {number} frameId
 */
export const shownIn = (tab, frameId) =>
  tab.suspects.filter((suspect) => suspect.shown && suspect.frameId === frameId);

/**
 * A request has left. Each hop of a redirect has the same `requestId`.
 * @param {TabState} tab
 * @param {Omit<Suspect, 'shown'>} request
 * @param {boolean} isSuspect
 * @returns {Suspect | undefined} the one to judge
 */
export function requested(tab, request, isSuspect) {
  const { frameId, requestId, url } = request;
  /** @param {Suspect} suspect */
  const isUnderWay = (suspect) => suspect.frameId === frameId && !suspect.shown;
  tab.suspects = tab.suspects.filter((one) => !isUnderWay(one) || one.requestId === requestId);
  const hops = tab.suspects.filter(isUnderWay);
  for (const hop of hops) hop.leadsTo = url;
  if (!isSuspect) return undefined;

  const isFormsAnswer = hops.some(
    (hop) => hop.route === 'sentForm' && hostOf(hop.url) === hostOf(url),
  );
  const route = isFormsAnswer ? 'sentForm' : request.route;
  const suspect = { ...request, route, shown: false, leadsTo: url };
  tab.suspects.push(suspect);
  return suspect;
}

/**
 * A frame has a new page. It answers for the redirects that led to it, and for a suspect page that
 * sent the frame there.
 * @param {TabState} tab
 * @param {{ frameId: number, url: string, cause: Cause }} page
 * @param {number} now
 */
export function pageShown(tab, { frameId, url, cause }, now) {
  const isBlank = url === 'about:blank';
  tab.suspects = tab.suspects.filter((suspect) => {
    if (suspect.frameId !== frameId) return frameId !== TOP_FRAME;
    return suspect.shown ? cause === 'page' && !isBlank : isOnItsWayTo(suspect, url);
  });
  for (const suspect of tab.suspects.filter((one) => one.frameId === frameId)) {
    suspect.shown = true;
    if (cause === 'history') suspect.cause = cause;
  }
  if (frameId !== TOP_FRAME) return;

  if (cause === 'history' && tab.warning) retreating(tab, tab.warning.url, now);
  if (cause === 'person' || now > (tab.retreat?.endsAt ?? now)) tab.retreat = undefined;
  tab.warning = undefined;
  tab.lastWarned = undefined;
  // A tab that was opened for a warning may show a blank page first.
  if (!isBlank && !isLeavingSuspect(tab)) tab.stop = undefined;
}

/**
 * The page that a frame shows has a suspect URL.
 * @param {TabState} tab
 * @param {Omit<Suspect, 'shown'>} page
 */
export function found(tab, page) {
  const isKnown = shownIn(tab, page.frameId).some(
    ({ url }) => withoutFragment(url) === withoutFragment(page.url),
  );
  if (!isKnown) tab.suspects.push({ ...page, shown: true });
}

/**
 * A request turned out to be a download, which answers for it from here on.
 * @param {TabState} tab
 * @param {string} finalUrl
 * @returns {string[]} the suspect URLs that led to it
 */
export function downloaded(tab, finalUrl) {
  const hops = tab.suspects.filter((suspect) => isOnItsWayTo(suspect, finalUrl));
  tab.suspects = tab.suspects.filter((suspect) => !hops.includes(suspect));
  return hops.map(({ url }) => url);
}

/**
 * @param {TabState} tab
 * @param {Suspect} suspect
 * @param {'clear' | 'unconfirmed' | 'dangerous'} outcome
 * @returns {boolean} whether its frame must go now
 */
export function judged(tab, suspect, outcome) {
  if (outcome === 'clear') tab.suspects = tab.suspects.filter((other) => other !== suspect);
  if (outcome !== 'dangerous' || !tab.suspects.includes(suspect)) return false;
  if (suspect.shown) return true;
  // Until it has arrived, an inner frame still holds its last page.
  if (suspect.frameId !== TOP_FRAME) return false;
  // This may be the Back button, which would never get past a warning that cut it short.
  return !(tab.warning?.shown && hostOf(tab.warning.url) === hostOf(suspect.url));
}

/**
 * @param {TabState} tab
 * @param {Stop | undefined} stop
 */
const isAmongSuspects = (tab, stop) => tab.suspects.some((suspect) => suspect === stop);

/** @param {TabState} tab */
export const isLeavingSuspect = (tab) => isAmongSuspects(tab, tab.stop);

/**
 * The tab is bound for the warning. A suspect page cannot call that off by causing another stop.
 * @param {TabState} tab
 * @param {Stop} stop
 * @returns {boolean} whether this is now the reason
 */
export function stopped(tab, stop) {
  if (isLeavingSuspect(tab) && !isAmongSuspects(tab, stop)) return false;
  tab.stop = stop;
  return true;
}

/**
 * @param {TabState} tab
 * @param {string} url the one that it warns of
 */
export function warningShown(tab, url) {
  tab.lastWarned = tab.warning?.url;
  tab.warning =
    tab.stop?.url === url ? tab.stop : { url, route: 'link', cause: 'person', shown: false };
  tab.stop = undefined;
  tab.suspects = [];
}

/**
 * A new warning has loaded, and may be only in the way of a retreat.
 * @param {TabState} tab
 * @param {boolean} isTraversal whether it took the place of an older entry in the history
 * @param {number} now
 * @returns {number} how many entries further back the tab must go; 0 to stay and warn
 */
export function warningLoaded(tab, isTraversal, now) {
  const { warning, lastWarned } = tab;
  if (!warning) return 0;
  const isReturn = isTraversal || warning.cause === 'history';
  if (isReturn && lastWarned) retreating(tab, lastWarned, now);

  const { retreat } = tab;
  const ownEntries = warning.shown ? 2 : 1;
  if (retreat && now <= retreat.endsAt) {
    if (isReturn) return ownEntries;
    if (warning.cause === 'page' && retreat.host === hostOf(warning.url)) {
      retreat.bounces += 1;
      return ownEntries + retreat.bounces;
    }
  }
  tab.retreat = undefined;
  return 0;
}

/**
 * The person goes back from a warning. On the way the tab may land on the listed site, or on a page
 * that bounces it there again.
 * @param {TabState} tab
 * @param {string} url
 * @param {number} now
 */
export function retreating(tab, url, now) {
  tab.retreat = { host: hostOf(url), bounces: tab.retreat?.bounces ?? 0, endsAt: now + RETREAT_MS };
}

/**
 * The person used the page, so the next warning is a new one.
 * @param {TabState} tab
 */
export function touched(tab) {
  tab.retreat = undefined;
}
