/**
 * @param {string | URL} link
 * @param {OpenSettings} settings
 */
export function startUpdater(link: string | URL, settings: OpenSettings): Promise<Updater>;
/**
 * Opens a list by its link, `https://host/path/#key=KEY`, or by its folder; or several as one.
 * @param {string | URL | readonly (string | URL)[]} link
 * @param {OpenOptions} [options]
 * @returns {Promise<import('./list.js').List>}
 */
export function open(link: string | URL | readonly (string | URL)[], options?: OpenOptions): Promise<import("./list.js").List>;
export type OpenOptions = import("./arguments.js").OpenOptions;
export type OpenSettings = ReturnType<typeof readOpenOptions>;
import { Updater } from './updater.js';
import { readOpenOptions } from './arguments.js';
