// A tab's state machine, with no browser.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as machine from '../../extension/background/navigation/tab-state.js';

const { judged, newTabState, pageShown, stopped, warningLoaded, warningShown } = machine;
const [HIT, CLEAN] = ['http://hit.test/', 'http://clean.test/'];

function request(tab, url, more) {
  const details = { frameId: 0, requestId: '1', url, route: 'link', cause: 'page', ...more };
  return machine.requested(tab, details, url.startsWith(HIT));
}

const show = (tab, url, cause = 'page', frameId = 0) => pageShown(tab, { frameId, url, cause }, 0);
const covered = (tab, frameId = 0) => machine.shownIn(tab, frameId).map(({ url }) => url);

/** Gives how many entries the warning then goes back by itself. */
function warn(tab, stop, { isTraversal = false, now = 0 } = {}) {
  stopped(tab, { url: HIT, route: 'link', cause: 'page', shown: false, ...stop });
  warningShown(tab, tab.stop.url);
  return warningLoaded(tab, isTraversal, now);
}

test('a clean navigation, and a false hit once cleared, leave nothing to store', () => {
  const tab = newTabState();
  request(tab, CLEAN);
  show(tab, CLEAN);
  assert.ok(machine.isIdle(tab));
  const suspect = request(tab, HIT);
  show(tab, `${HIT}#top`);
  assert.deepEqual(covered(tab), [HIT]);
  assert.equal(judged(tab, suspect, 'clear'), false);
  assert.ok(machine.isIdle(tab));
});

test('an unconfirmed page stays, covered, and a dangerous one goes', () => {
  const tab = newTabState();
  const suspect = request(tab, HIT);
  show(tab, HIT);
  assert.equal(judged(tab, suspect, 'unconfirmed'), false);
  assert.deepEqual(covered(tab), [HIT]);
  assert.equal(judged(tab, suspect, 'dangerous'), true);
});

test('a page answers for the redirect and the script that led to it', () => {
  const tab = newTabState();
  request(tab, HIT);
  request(tab, CLEAN);
  show(tab, CLEAN);
  assert.deepEqual(covered(tab), [HIT]);
  request(tab, `${CLEAN}next`, { requestId: '2' });
  show(tab, `${CLEAN}next`);
  assert.deepEqual(covered(tab), [HIT]);
});

for (const [name, leave] of [
  ['types another address', (tab) => show(tab, CLEAN, 'person')],
  ['goes back', (tab) => show(tab, CLEAN, 'history')],
]) {
  test(`a late verdict leaves the tab alone once the person ${name}`, () => {
    const tab = newTabState();
    const suspect = request(tab, HIT);
    show(tab, HIT);
    leave(tab);
    assert.equal(judged(tab, suspect, 'dangerous'), false);
    assert.ok(machine.isIdle(tab));
  });
}

test('a request that another has replaced, or that became a download, does not move the tab', () => {
  const tab = newTabState();
  const replaced = request(tab, HIT);
  const download = request(tab, `${HIT}file`, { requestId: '2' });
  request(tab, CLEAN, { requestId: '2' });
  assert.deepEqual(machine.downloaded(tab, CLEAN), [`${HIT}file`]);
  assert.equal(judged(tab, replaced, 'dangerous'), false);
  assert.equal(judged(tab, download, 'dangerous'), false);
});

test('the answer to a sent form says so too, whichever verdict comes first', () => {
  const tab = newTabState();
  request(tab, HIT, { route: 'sentForm' });
  assert.equal(request(tab, `${HIT}thanks`).route, 'sentForm');
});

test('a frame goes only once it has arrived, and never covers its page', () => {
  const tab = newTabState();
  const suspect = request(tab, HIT, { frameId: 7 });
  assert.equal(judged(tab, suspect, 'dangerous'), false);
  show(tab, HIT, 'page', 7);
  assert.deepEqual([covered(tab), covered(tab, 7)], [[], [HIT]]);
  assert.equal(judged(tab, suspect, 'dangerous'), true);
  show(tab, 'about:blank', 'page', 7);
  assert.ok(machine.isIdle(tab));
});

test('a page that is being left cannot call its warning off', () => {
  const tab = newTabState();
  const suspect = request(tab, HIT);
  assert.equal(stopped(tab, suspect), true);
  show(tab, HIT);
  assert.equal(stopped(tab, { url: `${HIT}prefetched` }), false);
  show(tab, CLEAN);
  warningShown(tab, HIT);
  assert.equal(tab.warning.shown, true);
});

test('a retreat goes one entry further each time that a page bounces it', () => {
  const tab = newTabState();
  assert.equal(warn(tab), 0);
  for (const steps of [2, 3]) {
    show(tab, CLEAN, 'history');
    assert.equal(warn(tab, { url: `${HIT}?try=${steps}` }), steps);
  }
});

test('a retreat goes past the listed site’s own entries in the history', () => {
  const tab = newTabState();
  warn(tab, { shown: true });
  assert.equal(warn(tab, {}, { isTraversal: true }), 1);
  show(tab, HIT, 'history');
  assert.equal(warn(tab, { shown: true, cause: 'history' }), 2);
});

for (const [name, warnAgain] of [
  ['the person used the page', (tab) => machine.touched(tab) ?? warn(tab)],
  ['the person typed the address', (tab) => warn(tab, { cause: 'person' })],
  ['it is of another site', (tab) => warn(tab, { url: 'http://other.test/' })],
  ['a minute has passed', (tab) => warn(tab, {}, { now: 60_000 })],
]) {
  test(`a second warning stays when ${name}`, () => {
    const tab = newTabState();
    warn(tab);
    show(tab, CLEAN, 'history');
    assert.equal(warnAgain(tab), 0);
  });
}

test('Back to a page that was listed meanwhile shows its warning', () => {
  const tab = newTabState();
  show(tab, CLEAN);
  assert.equal(warn(tab, {}, { isTraversal: true }), 0);
});
