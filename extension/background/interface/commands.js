// Answers the extension's pages, which call through pages/ask.js.

import { onChange, ready } from '../lists/protection.js';
import { failureOf } from '../lists/subscription.js';
import { navigationCommands } from '../navigation/commands.js';
import { settingCommands } from './setting-commands.js';
import { statusCommands } from './status-commands.js';

/** Of this code, which the manifest cannot tell. */
const version = process.env.VERSION;

export const commands = { ...statusCommands, ...settingCommands, ...navigationCommands };

export function answerPages() {
  chrome.runtime.onMessage.addListener(({ name, args }, sender, reply) => {
    // A content script lives in a site's process, and so may not change any setting.
    if (!name || !sender.url?.startsWith(chrome.runtime.getURL(''))) return false;
    const command = /** @type {Record<string, Function>} */ (commands)[name];
    ready
      .then(() => command.apply({ sender }, args))
      .then(
        (value) => reply({ version, value }),
        (error) => reply({ version, failure: failureOf(error) }),
      );
    return true;
  });
  onChange('coverage', tellPages);
  onChange('health', tellPages);
}

async function tellPages() {
  // It rejects when no page is open.
  chrome.runtime.sendMessage('changed').catch(() => {});
}
