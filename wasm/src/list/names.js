// The entries that a list publishes as readable names, for blockers that cannot ask a filter.
import { ListError } from '../errors.js';
import { followFile } from './follow-file.js';
import { hasHash } from './manifest.js';
import { readAll } from './streams.js';

const MAX_BASE_BYTES = 256 * 1024 * 1024;

/**
 * @typedef {object} Names
 * @property {string[]} hosts
 * @property {string[]} paths each `host/path`, ending in `#` when it matches in any letter case
 */

/**
 * @typedef {object} Newest
 * @property {string} baseId changes only when the base does, which is about daily
 * @property {() => Promise<Names>} loadBase
 * @property {Names} added since the base
 * @property {Names} removed from the list since the base
 */

/** @typedef {import('./manifest.js').Manifest} Manifest */

/** @param {Uint8Array} bytes */
const linesOf = (bytes) => new TextDecoder().decode(bytes).split('\n').slice(0, -1);

/**
 * @param {string[]} entries
 * @returns {Names}
 */
const namesOf = (entries) => ({
  hosts: entries.filter((entry) => !entry.includes('/')),
  paths: entries.filter((entry) => entry.includes('/')),
});

/**
 * @param {string[]} changes
 * @param {'+' | '-'} sign
 */
const changedBy = (changes, sign) =>
  namesOf(changes.filter((line) => line[0] === sign).map((line) => line.slice(1)));

/** @param {Uint8Array} packed */
async function unpackBase(packed) {
  const stream = new Blob([/** @type {Uint8Array<ArrayBuffer>} */ (packed)]).stream();
  const unpacked = stream.pipeThrough(new DecompressionStream('gzip'));
  const bytes = await readAll(unpacked, MAX_BASE_BYTES).catch((cause) => {
    throw new ListError('format', 'the newest entries are not in gzip format', { cause });
  });
  if (bytes.length > MAX_BASE_BYTES) {
    throw new ListError('format', `the newest entries take more than ${MAX_BASE_BYTES} bytes`);
  }
  return bytes;
}

export class NameFiles {
  #source;
  #records;
  /** @type {Map<string, import('./cache.js').VersionedFile>} */
  #held = new Map();
  /** @type {{ sha256: string, packed: Uint8Array } | undefined} */
  #lastBase;

  /**
   * @param {import('./source.js').Source} source
   * @param {import('./cache.js').Records} records
   */
  constructor(source, records) {
    this.#source = source;
    this.#records = records;
  }

  /** @param {Manifest} manifest */
  async hosts({ version, hosts }) {
    return linesOf(await this.#follow('hosts', version, hosts));
  }

  /**
   * @param {Manifest} manifest
   * @returns {Promise<Newest>}
   */
  async newest(manifest) {
    const { version, newest } = manifest;
    const changes = newest ? linesOf(await this.#follow('changes', version, newest.changes)) : [];
    return {
      // A list of format 1 has only its newest hosts.
      baseId: (newest?.base ?? manifest.hosts).sha256,
      loadBase: async () =>
        namesOf(await (newest ? this.#base(newest.base) : this.hosts(manifest))),
      added: changedBy(changes, '+'),
      removed: changedBy(changes, '-'),
    };
  }

  /** @param {import('./manifest.js').FileRef} base */
  async #base(base) {
    let packed =
      this.#lastBase?.sha256 === base.sha256
        ? this.#lastBase.packed
        : await this.#records.loadSigned('base', base);
    if (!packed) {
      packed = await this.#source.getSigned('gz', base);
      await this.#records.save('base', packed);
    }
    this.#lastBase = { sha256: base.sha256, packed };
    return linesOf(await unpackBase(packed));
  }

  /**
   * @param {'hosts' | 'changes'} name
   * @param {number} version
   * @param {import('./manifest.js').TrackedFile} wanted
   */
  async #follow(name, version, wanted) {
    const held = this.#held.get(name) ?? (await this.#records.loadVersioned(name));
    const isCurrent = held && (await hasHash(held.bytes, wanted.sha256));
    const bytes = isCurrent ? held.bytes : await followFile(this.#source, 'txt', wanted, held);
    this.#held.set(name, { version, bytes });
    if (!isCurrent) await this.#records.save(name, bytes, { version });
    return bytes;
  }
}
