// What the page knows only in a browser: the time, the browser, and the link that opened it.
import { startCheckBox } from './check-box.js';
import { byId } from './dom.js';

const { key: listKey = '', staleAt = '' } = document.body.dataset;

/** @param {number} milliseconds */
function describeAge(milliseconds) {
  const words = new Intl.RelativeTimeFormat('en');
  const minutes = Math.floor(milliseconds / 60_000);
  if (minutes < 1) return 'just now';
  if (minutes < 120) return words.format(-minutes, 'minute');
  const hours = Math.floor(minutes / 60);
  return hours < 48 ? words.format(-hours, 'hour') : words.format(-Math.floor(hours / 24), 'day');
}

function showAge() {
  const age = /** @type {HTMLTimeElement} */ (byId('age'));
  age.textContent = describeAge(Date.now() - Date.parse(age.dateTime));
  age.title = new Date(age.dateTime).toLocaleString();
  byId('stale').hidden = Date.now() <= Date.parse(staleAt);
}

function showBrowser() {
  const agent = navigator.userAgent;
  const isFirefox = agent.includes('Firefox/');
  const isChromium = agent.includes('Chrome/');
  const runsExtension = (isFirefox || isChromium) && !/Android|Mobile/.test(agent);
  byId('steps').hidden = !runsExtension;
  byId('no-extension-here').hidden = runsExtension;
  byId('load-in-firefox').hidden = !isFirefox;
  byId('load-in-chromium').hidden = !isChromium;
}

/** The list's address, with any `?token=`. */
function listAddress() {
  const address = new URL('.', location.href);
  address.search = location.search;
  return address.href;
}

const keyInLink = () => new URLSearchParams(location.hash.slice(1)).get('key');

// A link is never completed with the page's own key, which would let the host choose it.
function showLink() {
  const key = keyInLink();
  byId('no-key').hidden = Boolean(key);
  byId('wrong-key').hidden = !key || key === listKey;
  byId('quoted-link').textContent = JSON.stringify(`${listAddress()}#key=${key || 'KEY'}`);
}

showAge();
showBrowser();
showLink();
addEventListener('hashchange', showLink);
// The extension answers this click. Following the link would lose the key.
byId('urlsieve-add').addEventListener('click', (event) => event.preventDefault());
startCheckBox(listAddress(), listKey);
