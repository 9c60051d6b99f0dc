// The probes that the core's `trace` outputs, laid out as in wasm/exports/sieve.c.

const PROBE_KINDS = /** @type {const} */ (['host', 'marker', 'path']);
const HEAD_BYTES = 12;
const BIT_BYTES = 8;

/**
 * @typedef {object} Probe
 * @property {'host' | 'marker' | 'path'} kind a marker says that a host has listed paths
 * @property {string} expression the entry that was looked for
 * @property {boolean} anyCase
 * @property {boolean} hit
 * @property {boolean} exception its bits are set, but it is a protected host
 * @property {{ block: number, bits: { position: number, set: boolean }[] }[]} stages
 */

/**
 * The bits, grouped by the block of a stage that they lie in.
 * @param {DataView} view
 * @param {number} start
 * @param {number} end
 */
function readBlocks(view, start, end) {
  /** @type {Probe['stages']} */
  const blocks = [];
  let lastStage = -1;
  for (let at = start; at < end; at += BIT_BYTES) {
    const block = view.getUint32(at, true);
    const stage = view.getUint8(at + 6);
    if (stage !== lastStage || blocks.at(-1)?.block !== block) blocks.push({ block, bits: [] });
    lastStage = stage;
    const position = view.getUint16(at + 4, true);
    blocks.at(-1)?.bits.push({ position, set: view.getUint8(at + 7) === 1 });
  }
  return blocks;
}

/**
 * @param {import('../boundary/core.js').Core} core
 * @returns {Probe[]}
 */
export function readProbes(core) {
  const { view } = core;
  const probes = [];
  let at = core.outputAddress();
  for (const end = at + core.exports.output_length(); at < end; ) {
    const textLength = view.getUint32(at + 4, true);
    const bitsStart = at + HEAD_BYTES + textLength;
    const bitsEnd = bitsStart + view.getUint32(at + 8, true) * BIT_BYTES;
    probes.push({
      kind: PROBE_KINDS[view.getUint8(at)],
      expression: core.readText(at + HEAD_BYTES, textLength),
      anyCase: view.getUint8(at + 3) === 1,
      hit: view.getUint8(at + 1) === 1,
      exception: view.getUint8(at + 2) === 1,
      stages: readBlocks(view, bitsStart, bitsEnd),
    });
    at = bitsEnd;
  }
  return probes;
}
