// Where a list's files are kept between runs.

/** The link given to `make extension LIST=…`; empty without one. */
export const builtInLink = process.env.BUILT_IN_LINK ?? '';

// The Cache API takes only web addresses as names. Nothing is fetched from this one.
const NAME_PREFIX = 'https://cache.invalid/';

/** @param {string} link */
export function listCache(link) {
  return {
    /** @param {string} name */
    async get(name) {
      let response = await caches.match(NAME_PREFIX + name, { cacheName: link });
      if (link === builtInLink)
        response ??= await fetch(`/built-in/${name}`).catch(() => undefined);
      return response?.bytes();
    },
    /**
     * @param {string} name
     * @param {Uint8Array} bytes
     */
    async set(name, bytes) {
      const body = new Response(/** @type {Uint8Array<ArrayBuffer>} */ (bytes));
      await (await caches.open(link)).put(NAME_PREFIX + name, body);
    },
  };
}

/**
 * A cache that is not named by a link is not a list's, and stays.
 * @param {string[]} links
 */
export async function keepOnlyCachesOf(links) {
  const unused = (await caches.keys()).filter(
    (name) => URL.canParse(name) && !links.includes(name),
  );
  await Promise.all(unused.map((link) => caches.delete(link)));
}
