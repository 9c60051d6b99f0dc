// TLP:RED is never listed, and TLP:AMBER never published in plain text.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { assertLists, build, leftOut, writeFile } from './support.js';

const ids = {
  red: ['5e57c739-391a-4eb3-b6be-7d15ca92d5ed', 'e828b379-4e03-4974-9ac4-e53a884c97c1'],
  amber: ['f88d31f6-486f-44da-b317-01333bde0b82', '939a9414-2ddd-4d32-a0cd-375ea402b003'],
};
const marking = (id) => `marking-definition--${id}`;
const indicator = (host, more) => ({
  type: 'indicator',
  id: `indicator--${host}`,
  pattern: `[domain-name:value = '${host}']`,
  ...more,
});
const stix = (more, ...others) => ({
  type: 'bundle',
  objects: [indicator('marked.example', more), indicator('open.example'), ...others],
});
const defined = (definition) =>
  stix(
    { object_marking_refs: [marking(1)] },
    { type: 'marking-definition', id: marking(1), ...definition },
  );
const attribute = (value, more) => ({ type: 'domain', value, to_ids: true, ...more });
const marked = [attribute('marked.example')];
const open = attribute('open.example', { Tag: [{ name: 'tlp:clear' }] });
const Tag = (level) => [{ name: 'phishing' }, { name: `tlp:${level}` }];

const places = {
  'the id of TLP 1': (level) => stix({ object_marking_refs: [marking(ids[level][0])] }),
  'the id of TLP 2': (level) => stix({ object_marking_refs: [marking(ids[level][1])] }),
  'a granular marking': (level) =>
    stix({ granular_markings: [{ marking_ref: marking(ids[level][0]), selectors: ['pattern'] }] }),
  'a definition further down': (tlp) => defined({ definition: { tlp } }),
  "a definition's name": (level) => defined({ name: `TLP:${level.toUpperCase()}` }),
  "a definition's extension": (level) =>
    defined({
      extensions: {
        'extension-definition--60a3c5c5-0d10-413e-aab3-9e08dde9e88d': { tlp_2_0: level },
      },
    }),
  'a label': (level) => stix({ labels: ['phishing', `TLP:${level}`] }),
  'the report that holds it': (level) =>
    stix(
      {},
      {
        type: 'report',
        object_refs: ['indicator--marked.example'],
        object_marking_refs: [marking(ids[level][0])],
      },
    ),
  "an attribute's tag": (level) => ({
    Event: { Attribute: [attribute('marked.example', { Tag: Tag(level) }), open] },
  }),
  "an event's tag, after its attributes": (level) => ({
    response: [
      { Event: { info: 'a', Attribute: [open] } },
      { Event: { Object: [{ name: 'url', Attribute: marked }], Tag: Tag(level) } },
    ],
  }),
  "an event's tag, before its attributes": (level) => [
    { Event: { EventTag: Tag(level).map((tag) => ({ Tag: tag })), Attribute: marked } },
    { Event: { info: 'b', Attribute: [open] } },
  ],
  'a field of plain JSON': (tlp) => [{ url: 'marked.example', tlp }, { url: 'open.example' }],
};

function publishedText(list) {
  return readdirSync(join(list, 'public'), { recursive: true, withFileTypes: true })
    .filter((file) => file.isFile())
    .map((file) => [file.name, readFileSync(join(file.parentPath, file.name))])
    .map(([name, bytes]) => (name.endsWith('.gz') ? gunzipSync(bytes) : bytes))
    .join('\n');
}

for (const [name, feedWith] of Object.entries(places)) {
  test(name, () => {
    const red = build([writeFile(JSON.stringify(feedWith('red')))]);
    assertLists(red, ['open.example']);
    assert.match(leftOut(red), /TLP:RED/);
    assert.doesNotMatch(red.stdout, /marked\.example/);

    const amber = build([writeFile(JSON.stringify(feedWith('amber')))]);
    assertLists(amber, ['open.example', 'marked.example']);
    assert.match(publishedText(amber.list), /open\.example/);
    assert.doesNotMatch(publishedText(amber.list), /marked\.example/);
  });
}
