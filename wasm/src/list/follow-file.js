// Brings the filter or a file of names up to a manifest: by a delta when one serves, else whole.
import { Core } from '../boundary/core.js';
import { hasHash } from './manifest.js';

/**
 * @param {'sieve' | 'txt'} extension
 * @param {Uint8Array} current
 * @param {Uint8Array} delta
 * @param {number} size
 */
function applyDelta(extension, current, delta, size) {
  const core = new Core();
  const [from, patch, to] = [core.copyIn(current), core.copyIn(delta), core.allocate(size)];
  const ofLines = Number(extension === 'txt');
  const isApplied = core.exports.apply_delta(
    ofLines,
    from,
    current.length,
    patch,
    delta.length,
    to,
    size,
  );
  return isApplied ? core.bytes.slice(to, to + size) : undefined;
}

/**
 * @param {import('./source.js').Source} source
 * @param {'sieve' | 'txt'} extension
 * @param {import('./manifest.js').TrackedFile} wanted
 * @param {import('./cache.js').VersionedFile} [held] its bytes are read after a wait, so a view of a core's
 *   memory must be a getter
 * @returns {Promise<Uint8Array>} verified
 */
export async function followFile(source, extension, wanted, held) {
  const ref = held && wanted.deltas.findLast(({ from }) => from <= held.version);
  const delta = ref && (await source.getSigned('delta', ref).catch(() => undefined));
  const patched = held && delta && applyDelta(extension, held.bytes, delta, wanted.size);
  if (patched && (await hasHash(patched, wanted.sha256))) return patched;
  return source.getSigned(extension, wanted);
}
