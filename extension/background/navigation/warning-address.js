// The warning's address is `warning.html?KEY#URL`. A redirect can only reach a page that web sites
// may open too, so the page acts only when it has the key, which is secret to this install.

export const WARNING_PAGE = chrome.runtime.getURL('pages/warning.html');

// Padding must not push the address past what browsers accept.
const LONGEST_URL = 1_000_000;

let key = '';

export async function loadWarningKey() {
  const { warningKey } = await chrome.storage.local.get('warningKey');
  key = String(warningKey ?? crypto.randomUUID());
  if (!warningKey) await chrome.storage.local.set({ warningKey: key });
}

/** @param {string} url */
export const warningAddress = (url) => `${WARNING_PAGE}?${key}#${url.slice(0, LONGEST_URL)}`;

/** How the address starts when a host rule, and not a check, sent the tab there. */
export const rulePrefix = () => `${WARNING_PAGE}?${key}&rule#`;

/** @param {string} address */
export const isRedirectByRule = (address) => address.startsWith(rulePrefix());

/**
 * @param {string} address
 * @returns {string | undefined} the web URL, if this extension made the address
 */
export function warnedUrl(address) {
  const prefix = [warningAddress(''), rulePrefix()].find((start) => address.startsWith(start));
  const url = prefix && address.slice(prefix.length);
  return url && isWebUrl(url) ? url : undefined;
}

/** @param {string} url */
export const isWebUrl = (url) => /^https?:\/\//.test(url) && URL.canParse(url);
