// The links in a text. The finding is done in src/core/links.
import domains from '../../generated/top-level-domains.js';
import { Core } from '../boundary/core.js';

// A longer text goes into the core in pieces, since the core's memory never shrinks.
const PIECE_UNITS = 2 * 1024 * 1024;
const OVERLAP_UNITS = 64 * 1024;
// `struct reading_head` in the core.
const HEAD_BYTES = 16;

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/**
 * @typedef {object} FoundUrl
 * @property {string} url with its defanging and the text's escapes undone
 * @property {number} start `text.slice(start, end)` is the link as it was written
 * @property {number} end
 */

/** @type {WeakSet<Core>} */
const prepared = new WeakSet();

/** @param {Core} core */
function prepare(core) {
  const bytes = new TextEncoder().encode(domains);
  core.exports.links_set_domains(core.copyIn(bytes), bytes.length);
  prepared.add(core);
}

/**
 * Where the piece that starts at `start` ends: between lines if it can, else between words.
 * @param {string} text
 * @param {number} start
 */
function pieceEnd(text, start) {
  const limit = start + PIECE_UNITS;
  if (limit >= text.length) return { end: text.length, next: text.length };
  const half = limit - PIECE_UNITS / 2;
  const secondHalf = text.slice(half, limit);
  for (const boundary of '\n "') {
    const at = secondHalf.lastIndexOf(boundary);
    if (at >= 0) return { end: half + at, next: half + at };
  }
  return { end: limit, next: limit - OVERLAP_UNITS };
}

/**
 * Adds the core's output to `links`, the readings of one link together.
 * @param {Core} core
 * @param {number} offset of the piece
 * @param {FoundUrl[][]} links
 */
function takeOutput(core, offset, links) {
  const output = core.output();
  const view = new DataView(output.buffer, output.byteOffset, output.length);
  let lastLink = -1;
  for (let at = 0; at < output.length; ) {
    const [link, start, end, length] = [0, 4, 8, 12].map((field) =>
      view.getUint32(at + field, true),
    );
    at += HEAD_BYTES + length;
    const url = decoder.decode(output.subarray(at - length, at));
    if (link !== lastLink) links.push([]);
    links[links.length - 1].push({ url, start: offset + start, end: offset + end });
    lastLink = link;
  }
}

/**
 * @param {Core} core
 * @param {string} text
 * @param {boolean} onlySuspects
 * @param {boolean} addresses
 */
function linksIn(core, text, onlySuspects, addresses) {
  if (typeof text !== 'string') {
    throw new TypeError(`a text is a string, not ${text === null ? text : typeof text}`);
  }
  if (!prepared.has(core)) prepare(core);
  /** @type {FoundUrl[][]} */
  const links = [];
  for (let start = 0; start < text.length; ) {
    const { end, next } = pieceEnd(text, start);
    const length = core.write(text.slice(start, end));
    if (core.exports.links_find(core.input, length, Number(onlySuspects), Number(addresses))) {
      takeOutput(core, start, links);
    }
    start = next;
  }
  return links;
}

/**
 * The links that a filter cannot rule out. Each is its suspect readings, the likeliest first.
 * @param {Core} core that holds the filter
 * @param {string} text
 * @param {boolean} addresses also bare IP addresses on lines that name a host
 */
export const suspectsIn = (core, text, addresses) => linksIn(core, text, true, addresses);

/** @type {Core | undefined} */
let shared;

/**
 * Every link in a text: URLs, host names and IP addresses, also defanged or within markup.
 * @param {string} text
 * @returns {FoundUrl[]}
 */
export function findUrls(text) {
  shared ??= new Core();
  return linksIn(shared, text, false, true).flat();
}
