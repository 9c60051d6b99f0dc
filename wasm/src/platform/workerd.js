// What the package needs from Cloudflare Workers, where timers and downloads end with the request
// that began them.
export {
  folderCache,
  fromBase64,
  labelToAscii,
  openFolder,
  sha256,
  verifyEd25519,
} from './web.js';

export const CAN_SEND_VALIDATORS = true;
// Its `fetch` throws on 'reload', and at older compatibility dates on any mode.
export const TAKES_CACHE_MODES = false;
export const TIMERS_OUTLIVE_REQUESTS = false;

// With `catch`, a bundler that does not know this module leaves the import as it is.
// @ts-expect-error: only workerd has it.
const { waitUntil } = await import('cloudflare:workers').catch((error) => Promise.reject(error));

/**
 * For work that must end even if nobody awaits it, since later requests will.
 * @param {Promise<unknown>} work
 */
export function keepRunning(work) {
  waitUntil(work.catch(() => {}));
}
