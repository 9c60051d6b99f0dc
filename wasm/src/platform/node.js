// What the package needs from Node.js.
import { hash, randomUUID, verify } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, open, rename, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { causeOf, ListError } from '../errors.js';

export { keepRunning, labelToAscii, TAKES_CACHE_MODES, TIMERS_OUTLIVE_REQUESTS } from './web.js';

export const CAN_SEND_VALIDATORS = true;

/** @param {string} text */
export function fromBase64(text) {
  return Buffer.from(text, 'base64');
}

/**
 * Unlike WebCrypto, this neither copies the bytes nor waits for a thread.
 * @param {Uint8Array | string} data
 * @returns {Promise<Uint8Array>}
 */
export async function sha256(data) {
  // Asking for a Buffer takes three times as long as hashing an entry.
  const text = hash('sha256', data, 'binary');
  const digest = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) digest[i] = text.charCodeAt(i);
  return digest;
}

/**
 * @param {Uint8Array} key
 * @param {Uint8Array} signature
 * @param {Uint8Array} message
 */
export async function verifyEd25519(key, signature, message) {
  const jwk = { kty: 'OKP', crv: 'Ed25519', x: Buffer.from(key).toString('base64url') };
  return verify(null, message, { key: jwk, format: 'jwk' }, signature);
}

/** @param {unknown} error */
const isMissing = (error) => /** @type {NodeJS.ErrnoException} */ (error).code === 'ENOENT';

/**
 * @param {string} path
 * @param {(length: number) => Uint8Array} reserve
 */
async function readInto(path, reserve) {
  const file = await open(path);
  try {
    const bytes = reserve((await file.stat()).size);
    return bytes.subarray(0, (await file.read(bytes, 0, bytes.length, 0)).bytesRead);
  } finally {
    await file.close();
  }
}

/**
 * Absolute, since the program may change its working folder.
 * @param {string | URL} place
 */
const pathOf = (place) =>
  String(place).startsWith('file:') ? fileURLToPath(place) : resolve(String(place));

/**
 * @param {string} place a LIST folder or its public/ folder, as a path or a file: URL
 * @returns {import('../list/source.js').Getter}
 */
export function openFolder(place) {
  const list = pathOf(place);
  const folder = [list, join(list, 'public')].find((path) =>
    existsSync(join(path, 'manifest.json')),
  );
  if (!folder) {
    throw new ListError('link', `${place} is not a list: cannot find public/manifest.json in it`);
  }
  return async (name, { limit }) => {
    const path = join(folder, name);
    try {
      const bytes = await readInto(path, (size) => {
        if (size > limit) throw new Error(`it is longer than the ${limit} bytes it may have`);
        return new Uint8Array(size);
      });
      return { bytes, validators: {} };
    } catch (cause) {
      throw new ListError('network', `cannot read ${path}: ${causeOf(cause)}`, {
        cause,
        missing: isMissing(cause),
      });
    }
  };
}

/**
 * @param {string | URL} place
 * @param {string} identity tells apart the lists that share the folder
 * @returns {import('../list/cache.js').Cache}
 */
export function folderCache(place, identity) {
  const folder = pathOf(place);
  const prefix = join(folder, hash('sha256', identity).slice(0, 24));
  return {
    get: (name, reserve = (length) => new Uint8Array(length)) =>
      readInto(`${prefix}.${name}`, reserve).catch((error) => {
        if (!isMissing(error)) throw error;
        return undefined;
      }),
    async set(name, bytes) {
      const temporary = `${prefix}.${randomUUID()}.tmp`;
      await mkdir(folder, { recursive: true });
      try {
        await writeFile(temporary, bytes);
        await rename(temporary, `${prefix}.${name}`);
      } finally {
        await rm(temporary, { force: true });
      }
    },
  };
}
