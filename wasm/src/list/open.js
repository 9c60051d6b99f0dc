// From a link and options to a live list.
import { folderCache, sha256 } from '#platform';
import { ListError } from '../errors.js';
import { readOpenOptions } from './arguments.js';
import { checkKey, parseLink } from './link.js';
import { SingleList } from './list.js';
import { toHex } from './manifest.js';
import { SeveralLists } from './several.js';
import { Source } from './source.js';
import { Updater } from './updater.js';

/**
 * @typedef {import('./arguments.js').OpenOptions} OpenOptions
 * @typedef {ReturnType<typeof readOpenOptions>} OpenSettings
 */

/** @param {Source} source */
async function keyOfFolder(source) {
  const file = await source.get('key.pub', { limit: 1024 });
  return checkKey(new TextDecoder().decode(file?.bytes).trim());
}

/**
 * @param {string | URL} link
 * @param {OpenSettings} settings
 */
export async function startUpdater(link, settings) {
  const { cacheDir, complete, onError } = settings;
  const { place, key: givenKey } = parseLink(link, settings.key);
  const source = new Source(place, settings);
  const key = givenKey ?? (await keyOfFolder(source));
  const usesFolder = cacheDir && !settings.cache && !source.isLocal;
  const cache = usesFolder ? folderCache(cacheDir, `${place} ${key}`) : settings.cache;
  // Some of the buckets are a history of what was checked, which only `cacheDir` asks for.
  const storesBuckets = !source.isLocal && (complete || Boolean(usesFolder));
  const updater = new Updater(source, key, { cache, storesBuckets, complete, onError });
  await updater.start(settings.autoUpdate);
  return updater;
}

/**
 * Opens a list that shares its options with others: its errors name it, and its records in a
 * `cache` are its own.
 * @param {string | URL} link
 * @param {OpenSettings} settings
 * @param {string} label
 */
async function openMember(link, { cache, onError, ...settings }, label) {
  /** @param {unknown} error */
  const named = (error) => (error instanceof ListError ? error.within(label) : error);
  try {
    const prefix = `${toHex(await sha256(String(link))).slice(0, 24)}.`;
    const updater = await startUpdater(link, {
      ...settings,
      cache: cache && {
        get: (name, reserve) => cache.get(prefix + name, reserve),
        set: (name, bytes) => cache.set(prefix + name, bytes),
      },
      onError: (error) => onError(named(error)),
    });
    return { list: new SingleList(updater), named };
  } catch (error) {
    throw named(error);
  }
}

/**
 * @param {readonly (string | URL)[]} links
 * @param {OpenSettings} settings
 */
async function openSeveral(links, settings) {
  if (!links.length) throw new ListError('link', 'open() needs at least one list');
  const outcomes = await Promise.allSettled(
    links.map((link, i) => openMember(link, settings, `list ${i + 1}`)),
  );
  const members = outcomes.flatMap((each) => (each.status === 'fulfilled' ? each.value : []));
  const refused = outcomes.find((each) => each.status === 'rejected');
  if (!refused) return new SeveralLists(members);
  for (const { list } of members) list.close();
  throw refused.reason;
}

/**
 * Opens a list by its link, `https://host/path/#key=KEY`, or by its folder; or several as one.
 * @param {string | URL | readonly (string | URL)[]} link
 * @param {OpenOptions} [options]
 * @returns {Promise<import('./list.js').List>}
 */
export async function open(link, options = {}) {
  const settings = readOpenOptions(options);
  if (Array.isArray(link)) return openSeveral(link, settings);
  return new SingleList(await startUpdater(/** @type {string | URL} */ (link), settings));
}
