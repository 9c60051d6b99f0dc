// The command's reader and the package's accept the same manifests.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { open } from 'urlsieve';
import { buildList, run } from '../support/command.js';
import { readManifest, signManifestText } from '../support/lists.js';

const list = buildList(['bad.example']);
const { signature: _, ...sound } = readManifest(list);
const delta = { from: 1, ...sound.index };
const nested = (depth) => JSON.parse(`${'['.repeat(depth)}${']'.repeat(depth)}`);
const feeds = (count) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [`f${i}`, { changedAt: null }]));

/** The sound manifest with one field set to a value, or to JSON text in a `String` object. */
function changed(path, value) {
  const manifest = structuredClone(sound);
  const names = path.split('.');
  const last = names.pop();
  names.reduce((object, name) => object[name], manifest)[last] =
    value instanceof String ? '<raw>' : value;
  return JSON.stringify(manifest).replace('"<raw>"', () => value);
}
const raw = (text) => new String(text);

const ACCEPTED = [
  ['format', 1],
  ['format', raw('2.0')],
  ['unknown', { later: [1] }],
  ['unknown', nested(63)],
  ['name', ''],
  ['name', 'é'.repeat(400)],
  ['version', raw('1e3')],
  ['version', 2 ** 53 - 1],
  ['version', raw('"first","version":7')],
  ['builtAt', '2028-02-29T23:59:59.999Z'],
  ['falseHitRate', 1],
  ['credits', { gone: 'A feed that is not named' }],
  ['feeds', feeds(254)],
  ['hosts.deltas', Array(10).fill(delta)],
  ['newest.base.size', 2 ** 32 - 1],
];

const REFUSED = [
  ...Object.keys(sound).map((name) => [name, undefined]),
  ...Object.keys(sound).map((name) => [name, null]),
  ['format', 0],
  ['format', 3],
  ['format', '2'],
  ['unknown', nested(64)],
  ['unknown', raw('/* a comment */ 1')],
  ['unknown', raw('[1,]')],
  ['id', 7],
  ['version', -1],
  ['version', 1.5],
  ['version', 2 ** 53],
  ['version', raw('1e999')],
  ['version', raw('7,"version":"last"')],
  ['entries', '1'],
  ['builtAt', '2027-01-04'],
  ['builtAt', '2027-01-04T10:00:00Z'],
  ['builtAt', '2027-01-04T10:00:00.000+01:00'],
  ['builtAt', '2027-02-30T10:00:00.000Z'],
  ['builtAt', '2027-01-04T24:00:00.000Z'],
  ['builtAt', '1969-12-31T23:59:59.999Z'],
  ['staleAt', 1e12],
  ['falseHitRate', -0.1],
  ['measuredFalseHitRate', 1.1],
  ['credits', []],
  ['credits', { feed: 1 }],
  ['feeds', []],
  ['feeds', feeds(255)],
  ['feeds', { feed: {} }],
  ['feeds', { feed: { changedAt: 'yesterday' } }],
  ['hosts.sha256', sound.hosts.sha256.toUpperCase()],
  ['hosts.sha256', sound.hosts.sha256.slice(2)],
  ['hosts.sha256', [sound.hosts.sha256]],
  ['hosts.size', 2 ** 32],
  ['hosts.size', 0.5],
  ['hosts.since', undefined],
  ['hosts.deltas', {}],
  ['hosts.deltas', Array(11).fill(delta)],
  ['hosts.deltas', [sound.index]],
  ['hosts.deltas', [null]],
  ['newest.base', undefined],
  ['newest.changes', sound.index],
];

for (const [verb, vectors] of Object.entries({ accept: ACCEPTED, refuse: REFUSED })) {
  test(`both readers ${verb} the same ${vectors.length} manifests`, async () => {
    for (const [path, value] of vectors) {
      signManifestText(list, changed(path, value));
      const { status } = run(['check', '--list', list, 'bad.example']);
      const outcome = await open(list, { autoUpdate: false }).then(
        (opened) => opened.close(),
        (error) => error.code,
      );
      assert.deepEqual(
        [status, outcome],
        verb === 'accept' ? [1, undefined] : [2, 'format'],
        `${path}: ${JSON.stringify(value)}`.slice(0, 200),
      );
    }
  });
}
