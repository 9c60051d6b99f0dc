// What is remembered until the browser closes, or for private windows until the last of them does.
// It outlives the worker but never reaches the disk.

export const session = {
  /** Whether the work of a session's start has been done. */
  hasBegun: false,
  /** Entries whose warning the user passed. @type {string[]} */
  goneOn: [],
  /** Those of them that were passed in a private window. @type {string[]} */
  goneOnPrivately: [],
  /** By list and entry, the version that cleared it. @type {Record<string, Record<string, number>>} */
  falseHits: {},
  /** Entries confirmed as listed since the lists last changed. @type {string[]} */
  confirmed: [],
  /** What a rule stopped and the check let through, since then. @type {{ tabId: number, entry: string }[]} */
  released: [],
  /** The versions of the lists that the browser's rules follow. */
  versionsInRules: '',
  /** By list, the base that the stored rules hold. @type {Record<string, string> | undefined} */
  basesInRules: undefined,
  /** By tab. @type {Record<number, import('./tab-state.js').TabState>} */
  tabs: {},
  /** By list, why its last update failed. @type {Record<string, import('../lists/subscription.js').Failure | undefined>} */
  failures: {},
  /** Newest first. @type {import('../lists/request-log.js').LoggedRequest[]} */
  requests: [],
};

const normalStorage = {
  read: async () => (await chrome.storage.session.get('session')).session,
  write: () => chrome.storage.session.set({ session }),
};

// Chromium's private windows have a worker of their own, but share `storage.session` with the
// normal ones. Their caches are in memory, and end with them.
const PRIVATE_CACHE = 'private-session';
const PRIVATE_NAME = 'https://cache.invalid/session';
const privateStorage = {
  read: async () => (await caches.match(PRIVATE_NAME, { cacheName: PRIVATE_CACHE }))?.json(),
  write: async () => (await caches.open(PRIVATE_CACHE)).put(PRIVATE_NAME, Response.json(session)),
};

const storage = chrome.extension.inIncognitoContext ? privateStorage : normalStorage;

export async function loadSession() {
  Object.assign(session, await storage.read());
}

/** A failure is only logged, since the session in memory still holds. */
export function saveSession() {
  return storage.write().catch(console.error);
}
