// From entries to Chromium's rules, with no browser.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  overlapping,
  placesOf,
  replacing,
  stopRules,
} from '../../extension/background/rules/entry-rules.js';

const patternsOf = (entries) =>
  stopRules(placesOf(entries), 1, 'warning#').map(({ condition }) => [
    condition.urlFilter,
    condition.isUrlFilterCaseSensitive,
  ]);

test('a path keeps its letter case unless it is listed in any', () => {
  assert.deepEqual(patternsOf(['a.test/Kit', 'b.test/kit#']), [
    ['||a.test/Kit^', true],
    ['||b.test/kit^', false],
  ]);
});

test('a path that a pattern would read more widely gets no rule', () => {
  assert.deepEqual(patternsOf(['a.test/*', 'a.test/?m=*@*', 'a.test/x|', 'a.test/^']), []);
});

test('what overlaps a delisted entry is given again, and nothing else', () => {
  const again = ['parent.test', 'sub.gone.test', 'gone.test/kit', 'h.test/a', 'h.test/a/b/c'];
  const apart = ['notgone.test', 'other.parent.test', 'h.test/a/bc', 'h.test/z', 'x.test/a'];
  const delisted = placesOf(['gone.test', 'child.parent.test', 'h.test/a/b']);
  assert.deepEqual(overlapping(placesOf([...apart, ...again]), delisted), placesOf(again));
});

test('rules stay within their range of ids, hosts first', () => {
  const rules = stopRules(placesOf(['a.test/1', 'a.test/2', 'host.test']), 1, 'warning#');
  const { addRules, removeRuleIds } = replacing({ first: 10, count: 3 }, rules);
  assert.deepEqual(removeRuleIds, [10, 11, 12]);
  assert.deepEqual(
    addRules.map(({ id, condition }) => [id, condition.urlFilter ?? condition.requestDomains[0]]),
    [
      [10, 'host.test'],
      [11, 'host.test'],
      [12, '||a.test/1^'],
    ],
  );
});
