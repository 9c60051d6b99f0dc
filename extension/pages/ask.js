// Calls the background's commands.

/** @typedef {typeof import('../background/interface/commands.js').commands} Commands */
/**
 * @template {keyof Commands} Name
 * @typedef {Awaited<ReturnType<Commands[Name]>>} Answer
 */

/**
 * @template {keyof Commands} Name
 * @param {Name} name
 * @param {Parameters<Commands[Name]>} args
 * @returns {Promise<Answer<Name>>}
 */
export async function ask(name, ...args) {
  const { version, value, failure } = await chrome.runtime.sendMessage({ name, args });
  // Chromium can keep the old background for good when an update comes as the browser starts.
  if (version !== chrome.runtime.getManifest().version) chrome.runtime.reload();
  if (failure) throw Object.assign(new Error(failure.message), failure);
  return value;
}

const AGE_REFRESH_MS = 30_000;

/**
 * Calls `show` now and after every change, so that an open page never shows an old state.
 * @param {(overview: Answer<'overview'>) => unknown} show
 * @returns {() => Promise<void>} does so once more
 */
export function followOverview(show) {
  let lastAsked = 0;
  async function refresh() {
    const turn = ++lastAsked;
    const overview = await ask('overview');
    if (turn === lastAsked) await show(overview);
  }
  chrome.runtime.onMessage.addListener((message) => void (message === 'changed' && refresh()));
  // The session changes all the while that other tabs are used.
  const refreshIfSeen = () => document.hidden || refresh();
  chrome.storage.session.onChanged.addListener(refreshIfSeen);
  chrome.permissions.onAdded.addListener(refresh);
  chrome.permissions.onRemoved.addListener(refresh);
  document.addEventListener('visibilitychange', refresh);
  setInterval(refreshIfSeen, AGE_REFRESH_MS);
  refresh();
  return refresh;
}
