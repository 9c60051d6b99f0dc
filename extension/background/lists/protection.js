// The settings and lists in force. Await `ready` before reading them.

import { loadSession, saveSession, session } from '../navigation/session.js';
import { within } from '../navigation/time-limit.js';
import { loadWarningKey } from '../navigation/warning-address.js';
import { builtInLink, keepOnlyCachesOf } from './list-cache.js';
import { loadSettings } from './settings.js';
import { Subscription } from './subscription.js';

/** @type {import('./settings.js').Settings} */
export let settings;

/** In the order of `settings.lists`. @type {Subscription[]} */
export let subscriptions = [];

/**
 * @typedef {'coverage' | 'session' | 'health'} Change
 *   coverage: a list, a setting or an exception changed, so an open page may now be listed;
 *   session: entries were confirmed, released or passed; health: an update was tried.
 * @type {Record<Change, (() => Promise<unknown>)[]>}
 */
const listeners = { coverage: [], session: [], health: [] };

const FIRST_DOWNLOAD_WAIT_MS = 5000;

/** One change is reported twice: by the command that made it, and by the browser. */
let announcedSettings = '';

const startedAt = performance.now();

/** Resolves to the milliseconds that it took. */
export const ready = Promise.all([load(), loadSession(), loadWarningKey()])
  .then(awaitFirstDownloads)
  .then(() => performance.now() - startedAt);

/**
 * @param {Change} change
 * @param {() => Promise<unknown>} listener
 */
export function onChange(change, listener) {
  listeners[change].push(listener);
}

/**
 * Resolves when every listener is done. One that fails must not hold up a warning or the others.
 * @param {Change} change
 */
export async function announce(change) {
  await saveSession();
  await Promise.all(listeners[change].map((listener) => listener().catch(console.error)));
}

export async function reloadSettings() {
  await ready;
  await navigator.locks.request('reload', async () => {
    await load();
    if (settings.summary === announcedSettings) return;
    announcedSettings = settings.summary;
    await listsChanged();
  });
  await downloadMissingLists();
}

export function downloadMissingLists() {
  return update(subscriptions.filter(({ list }) => !list));
}

export async function updateLists() {
  await ready;
  await update(subscriptions);
  await dropUnusedLists();
}

/**
 * Keeps stored files from being dropped while `action` takes a list in.
 * @param {() => Promise<unknown>} action
 */
export const whileAddingList = (action) => navigator.locks.request('adding', action);

/** A removed list's files stay until the next update, so that Undo works offline. */
function dropUnusedLists() {
  return navigator.locks.request(
    'adding',
    { ifAvailable: true },
    (lock) => lock && keepOnlyCachesOf(settings.lists.map(({ link }) => link)),
  );
}

async function load() {
  const loaded = await loadSettings(builtInLink);
  subscriptions = await Promise.all(
    loaded.lists.map(
      ({ link }) =>
        subscriptions.find((subscription) => subscription.link === link) ??
        new Subscription(link).restore(),
    ),
  );
  settings = loaded;
}

/** A new profile or private window has no stored lists, and its first page must be checked too. */
async function awaitFirstDownloads() {
  const untried = subscriptions.filter(({ link, list }) => !list && !session.failures[link]);
  const downloads = untried.map(async (subscription) => {
    if (await subscription.update()) ready.then(listsChanged);
  });
  await within(FIRST_DOWNLOAD_WAIT_MS, Promise.all(downloads));
}

/** @param {Subscription[]} due */
async function update(due) {
  await Promise.all(
    due.map(async (subscription) => (await subscription.update()) && listsChanged()),
  );
  await announce('health');
}

const listsChanged = () => announce('coverage');
