import assert from 'node:assert/strict';
import { EntrySet, open, UrlFilter } from 'urlsieve';
import { meantUrl } from '../../wasm/src/match/url.js';
import { buildList, checkUrls } from '../support/command.js';

/** Holds the command, the package, an EntrySet and a bare filter to the same verdicts. */
export async function assertVerdicts(feed, expected) {
  const pairs = Object.entries(expected).flatMap(([verdict, urls]) =>
    urls.map((url) => [url, verdict]),
  );
  const urls = pairs.map(([url]) => url);
  const folder = buildList(feed);
  const list = await open(folder);
  const results = await list.checkMany(urls);
  assert.deepEqual(
    results.map(({ url, verdict }) => [url, verdict]),
    pairs,
  );
  assert.deepEqual(checkUrls(folder, urls), results);

  const [set, filter] = [new EntrySet(feed), UrlFilter.from(feed)];
  for (const result of results) {
    const { url, verdict, entry } = result;
    assert.deepEqual(await list.check(url), result);
    assert.equal(set.match(url), entry, url);
    if (verdict !== 'listed') continue;
    assert.ok(list.mayMatch(url) && filter.mayMatch(url), url);
    assert.ok(list.candidates(url).includes(entry), url);
    const { steps } = await list.explain(url);
    assert.ok(steps.some((step) => step.listed && step.expression === entry));
  }
  list.close();
  return results;
}

/** The entry that a text becomes, or why it is none. */
export function entryOf(text) {
  const { entries, rejected } = new EntrySet([text]);
  return entries[0] ?? rejected[0].reason;
}

/** The command also reads a line as columns, and as defanged. */
export const isReadAsWritten = (url) => !/\p{Cc}|^\ufeff/u.test(url) && !meantUrl(url);
