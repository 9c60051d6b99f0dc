// The warning. It first asks the background for the verdict, and lets a false hit pass unseen.

import { ask } from './ask.js';
import { byId, element, fill, onClick, say, text, translatePage } from './dom.js';
import { continueTo, delayAfterOpening, goBack, isTraversal, stepsToSafety } from './way-back.js';
import { contactLink, failureText, formatDay, hostOf } from './wording.js';

/**
 * @typedef {NonNullable<import('./ask.js').Answer<'review'>>} Review
 * @typedef {Review['finding']} Finding
 */

const LONGEST_URL_SHOWN = 300;

const warning = {
  address: location.href,
  tabId: -1,
  /** @type {import('../background/navigation/commands.js').Arrival} */
  arrival: { route: 'link', shown: false, isByRule: false },
};

/** The background knows how the tab came here only at first, so the history entry keeps it. */
async function arrive() {
  warning.tabId = (await chrome.tabs.getCurrent())?.id ?? -1;
  const { arrival, stepsBack } = history.state
    ? { arrival: history.state, stepsBack: 0 }
    : await ask('arrive', { ...warning, isTraversal: isTraversal() });
  warning.arrival = arrival;
  history.replaceState(arrival, '');
  if (stepsBack > 0) await goBack(stepsBack);
  else await review();
}

/** @param {{ retry?: boolean }} [options] */
async function review({ retry } = {}) {
  const answer = await ask('review', { ...warning, retry });
  if (!answer) return showHeading('foreign');
  if (answer.outcome === 'dangerous' && warning.arrival.route === 'heldDownload') {
    warning.arrival = { ...warning.arrival, route: 'download', downloadId: undefined };
    history.replaceState(warning.arrival, '');
  }
  if (answer.outcome !== 'clear') return showWarning(answer);
  showHeading('continuing');
  await continueTo(answer.url, warning.arrival);
}

async function backToSafety() {
  // The way back must be open even when the background is not answering.
  await ask('backToSafety', warning).catch(console.error);
  await goBack(stepsToSafety(warning.arrival));
}

/** @param {string} kind */
function showHeading(kind) {
  document.body.dataset.kind = kind;
  document.title = text(`title_${kind}`);
  say('title', document.title);
  say('advice', text(`advice_${kind}`));
  byId('finding').hidden = byId('retry').hidden = byId('more').hidden = true;
}

/** @param {Review} answer */
function showWarning({ url, finding, mayGoOn, supportLink }) {
  const { verdict, category, source, entry, list, target, widened } = finding;
  const kinds = { listed: category, blocked: `blocked_${source}` };
  showHeading(kinds[/** @type {keyof kinds} */ (verdict)] ?? verdict);
  if (widened) say('advice', text('advice_widened'));

  const { host, looksLike } = hostOf(target && URL.canParse(target) ? target : url);
  say('host', host);
  say('looks-like', looksLike && text('hostLooksLike', looksLike));
  say('notes', target && text('wrappedLink', hostOf(url).host));
  say('route', routeText(verdict));
  const cause = finding.failure ? failureText(finding.failure) : finding.cause;
  // The address stays out of a report, since it can hold something private.
  const report = entry && list ? { entry, list: list.name } : undefined;
  fill(
    byId('facts'),
    ...fact('factAddress', element('code', shorten(url))),
    ...fact('factTarget', target && element('code', shorten(target))),
    ...fact('factEntry', entry && element('code', entry)),
    ...fact('factList', list?.name),
    ...fact('factFeeds', finding.feeds?.join(', ')),
    ...fact('factSince', finding.since && formatDay(finding.since)),
    ...fact('factCause', cause && element('span.quiet.small', cause)),
    ...fact('factAppeal', list?.contact && contactLink(list.contact, report)),
    ...fact('factSupport', supportLink && contactLink(supportLink)),
  );
  byId('finding').hidden = false;
  byId('retry').hidden = verdict !== 'unconfirmed';
  byId('more').hidden = !mayGoOn || verdict === 'blocked';
  onClick(byId('go-on'), () =>
    ask('goOn', url, entry, warning.tabId)
      .then(() => review())
      .catch(showFailure),
  );
}

/**
 * Only a confirmed danger is a reason to change a password.
 * @param {Finding['verdict']} verdict
 */
function routeText(verdict) {
  const { route } = warning.arrival;
  if (route === 'link') return undefined;
  const milder = verdict === 'listed' ? '' : text(`route_${route}_unconfirmed`);
  return milder || text(`route_${route}`);
}

/**
 * @param {string} name
 * @param {import('./dom.js').Child} value
 */
const fact = (name, value) => (value ? [element('dt', text(name)), element('dd', value)] : []);

/** @param {string} url */
const shorten = (url) =>
  url.length > LONGEST_URL_SHOWN ? `${url.slice(0, LONGEST_URL_SHOWN)}…` : url;

/** @param {Error} error */
function showFailure(error) {
  showHeading('failed');
  say('advice', text('advice_failed', error.message));
  byId('retry').hidden = false;
}

function start() {
  translatePage();
  showHeading('checking');
  delayAfterOpening(byId('more'), byId('go-on'));
  onClick(byId('back'), backToSafety);
  onClick(byId('retry'), () => review({ retry: true }).catch(showFailure));
  // One warning replacing another differs only after the '#', which loads nothing.
  addEventListener('hashchange', () => location.reload());
  addEventListener('pageshow', () => arrive().catch(showFailure));
}

if (window === top) start();
