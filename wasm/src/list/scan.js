// From the links that a filter suspects in a text to what `scan` gives.
import { inParallel } from '../in-parallel.js';

const LINKS_AT_ONCE = 64;

/**
 * @typedef {import('./list.js').Result} Result
 * @typedef {Result & { start: number, end: number }} ScanResult `text.slice(start, end)` is the link
 */

/**
 * In the text's order, and one for each place: the first that is listed, else the first.
 * @param {ScanResult[]} results
 */
export function oneForEachPlace(results) {
  /** @param {ScanResult} result */
  const rank = ({ verdict }) => (verdict === 'listed' ? 0 : 1);
  const sorted = results.sort((a, b) => a.start - b.start || rank(a) - rank(b));
  return sorted.filter(({ start }, i) => start !== sorted[i - 1]?.start);
}

/**
 * @param {import('../match/links.js').FoundUrl[]} readings of one link, the likeliest first
 * @param {(url: string) => Promise<Result>} check
 */
async function settleLink(readings, check) {
  /** @type {ScanResult | undefined} */
  let unconfirmed;
  for (const { url, start, end } of readings) {
    const result = Object.assign(await check(url), { start, end });
    if (result.verdict === 'listed') return result;
    if (result.verdict === 'unconfirmed') unconfirmed ??= result;
  }
  return unconfirmed;
}

/**
 * @param {import('../match/links.js').FoundUrl[][]} links
 * @param {(url: string) => Promise<Result>} check
 */
export async function settleLinks(links, check) {
  /** @type {(ScanResult | undefined)[]} */
  const results = links.map(() => undefined);
  await inParallel([...links.keys()], LINKS_AT_ONCE, async (i) => {
    results[i] = await settleLink(links[i], check);
  });
  return oneForEachPlace(results.filter((result) => result !== undefined));
}
