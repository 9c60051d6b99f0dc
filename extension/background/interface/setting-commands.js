// The commands that change settings. Each changes one thing, so two open pages never undo each other.

import { normalizeLink } from 'urlsieve';
import { reloadSettings, settings, subscriptions, whileAddingList } from '../lists/protection.js';
import { changeOwnSettings, isSameLink } from '../lists/settings.js';
import { Subscription } from '../lists/subscription.js';
import { readSites, unquoted } from '../lists/typed-text.js';
import { session } from '../navigation/session.js';
import { refuseIf } from './refusal.js';

/** @typedef {'allowedSites' | 'blockedSites'} SiteSetting */

export const settingCommands = {
  /** A link is saved only once its list has been downloaded and verified. @param {string} typed */
  async addList(typed) {
    refuseIf(settings.locked, 'refusedByPolicy');
    const link = normalizeLink(unquoted(typed));
    await whileAddingList(async () => {
      refuseIf(heldLink(link) !== undefined, 'listAlreadyAdded');
      const { info } = await (await new Subscription(link).restore()).download();
      const isElsewhere = subscriptions.some(
        ({ list }) => list?.info.key === info.key && list.info.id === info.id,
      );
      refuseIf(isElsewhere, 'listAddedElsewhere');
      await saveLink(link);
    });
  },

  /** @param {string} link */
  removeList: (link) => change('lists', (links) => links.filter((one) => !isSameLink(one, link))),

  /** Undoes `removeList`, even while the list's host is down. @param {string} link */
  restoreList: (link) => whileAddingList(() => saveLink(link)),

  /**
   * @param {SiteSetting} name
   * @param {string} typed
   */
  async addSites(name, typed) {
    const { sites, rejected } = readSites(typed.split(/[\r\n]+/));
    await change(name, (entries) => [...entries, ...sites.entries]);
    return { added: sites.entries, rejected };
  },

  /**
   * @param {SiteSetting} name
   * @param {string} entry
   */
  removeSite: (name, entry) => change(name, (entries) => entries.filter((one) => one !== entry)),

  /**
   * @param {SiteSetting} name
   * @param {string} entry
   */
  restoreSite: (name, entry) => change(name, (entries) => [...entries, entry]),
};

/**
 * @param {string} link
 * @returns {string | undefined} its spelling in the settings, if it is there
 */
export const heldLink = (link) => settings.lists.find((list) => isSameLink(list.link, link))?.link;

/** @param {string} link */
function saveLink(link) {
  delete session.failures[link];
  return change('lists', (links) => [...links, link]);
}

/**
 * @param {SiteSetting | 'lists'} name
 * @param {(texts: string[]) => string[]} changed
 */
async function change(name, changed) {
  refuseIf(settings.locked || (name === 'allowedSites' && !settings.mayGoOn), 'refusedByPolicy');
  await changeOwnSettings((own) => ({ [name]: [...new Set(changed(own[name]))] }));
  await reloadSettings();
}
