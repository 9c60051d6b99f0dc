// Builds lists from feeds, and reads the build's report.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkUrls, root, run, runAsync, scratch } from '../support/command.js';

export const fixture = (name) => join(root, 'tests/fixtures/feeds', name);
export const newList = () => join(scratch(), 'list');

export function writeFile(contents, name = 'feed', folder = scratch()) {
  writeFileSync(join(folder, name), contents);
  return join(folder, name);
}

function withReport(result, list) {
  const feeds = result.stdout ? JSON.parse(result.stdout).feeds : [];
  return { ...result, list, feeds, feed: feeds[0] };
}

/** The command's result with `list`, the report's `feeds` and the first of them as `feed`. */
export const build = (args, { list = newList(), ...options } = {}) =>
  withReport(run(['build', ...args, '--list', list, '--json'], options), list);

export const buildAsync = async (args, { list = newList(), ...options } = {}) =>
  withReport(await runAsync(['build', ...args, '--list', list, '--json'], options), list);

export function assertVerdicts(list, urls, verdict) {
  const found = checkUrls(list, urls).map((result) => [result.url, result.verdict]);
  assert.deepEqual(
    found,
    urls.map((url) => [url, verdict]),
  );
}

/** Asserts that the build succeeded with these entries and no others. */
export function assertLists(result, entries) {
  assert.equal(result.status, 0, result.stderr);
  assertVerdicts(result.list, entries, 'listed');
  const sum = (count) => result.feeds.reduce((total, feed) => total + feed[count], 0);
  assert.equal(sum('accepted') + sum('protected'), entries.length, result.stdout);
}

/** What the first feed skipped or found to be junk, as lines of "text: reason". */
export function leftOut({ feed }) {
  const { skipped, junk } = feed.examples;
  return [...skipped, ...junk].map(({ text, reason }) => `${text}: ${reason}`).join('\n');
}

export function assertRefused(result, message) {
  assert.match(result.stderr, message);
  assert.equal(result.status, 2);
}

/** A feed that is sound, to stand beside a broken one. */
export const soundFeed = () => writeFile('sound.example\n', 'sound');

/** Asserts that the first feed was set aside for this cause, and the build went on. */
export function assertBroken(result, message) {
  assert.equal(result.status, 1, result.stderr);
  assert.match(result.feed.problem, message);
}
