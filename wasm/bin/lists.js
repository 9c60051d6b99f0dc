// The lists that --list names, kept in the user's cache folder.
import { homedir } from 'node:os';
import { join } from 'node:path';
import { causeOf } from '../src/errors.js';
import { ListError, open } from '../src/index.js';
import { say } from './output.js';

function userCacheFolder() {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (XDG_CACHE_HOME) return XDG_CACHE_HOME;
  if (process.platform === 'win32' && LOCALAPPDATA) return LOCALAPPDATA;
  return join(homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache');
}

/** @param {boolean} complete */
export function openOptions(complete) {
  let lastWarning = '';
  /** @param {unknown} error */
  function onError(error) {
    const isOfCache = error instanceof ListError && error.code === 'cache';
    const warning = causeOf(error) + (isOfCache ? '' : '; its last version stays in use');
    if (warning !== lastWarning) say(warning);
    lastWarning = warning;
  }
  return { cacheDir: join(userCacheFolder(), 'urlsieve'), complete, onError };
}

/**
 * Call `noteStaleness` before each batch of input. The list is never closed: that would cut off the
 * decoys of the last check, and so show the host which bucket was wanted.
 * @param {import('./urlsieve.js').Options} options
 */
export async function openLists({ list: links, complete }) {
  const list = await open(links.length > 1 ? links : links[0], openOptions(complete));
  /** @type {boolean[]} */
  const wereStale = [];
  function noteStaleness() {
    for (const [i, { stale, builtAt }] of (list.info.lists ?? [list.info]).entries()) {
      // A link's query may hold a token.
      const name = links[i].replace(/^(https?:[^?#]*).*/is, '$1');
      if (stale && !wereStale[i])
        say(`${name} is stale: it was last built on ${builtAt.slice(0, 10)}`);
      wereStale[i] = stale;
    }
  }
  noteStaleness();
  return { list, noteStaleness };
}
