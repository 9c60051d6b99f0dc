/**
 * For work that must end even if nobody awaits it, since later requests will.
 * @param {Promise<unknown>} work
 */
export function keepRunning(work: Promise<unknown>): void;
export const CAN_SEND_VALIDATORS: true;
export const TAKES_CACHE_MODES: false;
export const TIMERS_OUTLIVE_REQUESTS: false;
export { folderCache, fromBase64, labelToAscii, openFolder, sha256, verifyEd25519 } from "./web.js";
