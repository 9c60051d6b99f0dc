// The warning. It first asks the background for the verdict, and lets a false hit pass unseen.

import { ask } from './ask.js';
import { byId, element, fill, say, text, translatePage, whileBusy } from './dom.js';
import { backToSafety, continueTo, resumeGoingBack } from './way-back.js';
import { contactLink, formatDay, hostOf } from './wording.js';

/** @typedef {NonNullable<import('./ask.js').Answer<'review'>>} Review */

const LONGEST_URL_SHOWN = 300;
// A site can time this page to appear under a click that was meant for something else.
const GO_ON_DELAY_MS = 700;

/** @type {Review['arrival']} */
let arrival = { route: 'link', shown: false };

/** @param {{ retry?: boolean }} [options] */
async function review({ retry } = {}) {
  const tabId = (await chrome.tabs.getCurrent())?.id ?? -1;
  const answer = await ask('review', { address: location.href, tabId, retry });
  if (!answer) return showHeading('foreign');

  // The background forgets how the tab came here, so the history entry keeps it.
  arrival = history.state ?? answer.arrival;
  history.replaceState(arrival, '');
  if (!answer.mayContinue) return showWarning(answer);
  showHeading('continuing');
  continueTo(answer.url, arrival);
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
  const { verdict, category, source, entry, list } = finding;
  const kinds = { listed: category, blocked: `blocked_${source}` };
  showHeading(kinds[/** @type {keyof kinds} */ (verdict)] ?? verdict);

  const { host, looksLike } = hostOf(url);
  say('host', host);
  say('looks-like', looksLike && text('hostLooksLike', looksLike));
  say('route', arrival.route !== 'link' && text(`route_${arrival.route}`));
  fill(
    byId('facts'),
    ...fact('factAddress', element('code', shorten(url))),
    ...fact('factEntry', entry && element('code', entry)),
    ...fact('factList', list?.name),
    ...fact('factFeeds', finding.feeds?.join(', ')),
    ...fact('factSince', finding.since && formatDay(finding.since)),
    ...fact('factCause', finding.cause && element('span.quiet.small', finding.cause)),
    ...fact('factAppeal', list?.contact && contactLink(list.contact)),
    ...fact('factSupport', supportLink && contactLink(supportLink)),
  );
  byId('finding').hidden = false;
  byId('retry').hidden = verdict !== 'unconfirmed';
  byId('more').hidden = !mayGoOn || verdict === 'blocked';
  byId('go-on').onclick = async () => {
    await ask('goOn', url, entry);
    await review();
  };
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
  const goOn = /** @type {HTMLButtonElement} */ (byId('go-on'));
  byId('more').ontoggle = () => {
    goOn.disabled = true;
    setTimeout(() => goOn.removeAttribute('disabled'), GO_ON_DELAY_MS);
  };
  byId('back').onclick = () => backToSafety(arrival);
  byId('retry').onclick = () =>
    whileBusy(byId('retry'), () => review({ retry: true }).catch(showFailure));
  // One warning replacing another differs only after the '#', which loads nothing.
  addEventListener('hashchange', () => location.reload());
  addEventListener('pageshow', () => resumeGoingBack() || review().catch(showFailure));
}

if (window === top) start();
