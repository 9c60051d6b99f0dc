// What is remembered until the browser closes. It outlives the worker but never reaches the disk.

const NAME = chrome.extension.inIncognitoContext ? 'privateSession' : 'session';

export const session = {
  /** Entries whose warning the user passed. @type {string[]} */
  goneOn: [],
  /** By list and entry, the version that cleared it. @type {Record<string, Record<string, number>>} */
  falseHits: {},
  /** Hosts confirmed as listed since the lists last changed. @type {string[]} */
  confirmedHosts: [],
  /** Hosts that the warning page let through since the lists last changed. @type {string[]} */
  releasedHosts: [],
  /** By list, why its last update failed. @type {Record<string, import('../lists/subscription.js').Failure | undefined>} */
  failures: {},
  /** Newest first. @type {import('../lists/request-log.js').LoggedRequest[]} */
  requests: [],
};

export async function loadSession() {
  Object.assign(session, (await chrome.storage.session.get(NAME))[NAME]);
}

/** A failure is only logged: a verdict that threw would let its request through. */
export function saveSession() {
  return chrome.storage.session.set({ [NAME]: session }).catch(console.error);
}
