// A feed's plan is decided once, stored, and followed at later builds.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  assertBroken,
  assertLists,
  assertRefused,
  assertVerdicts,
  build,
  writeFile,
} from './support.js';

const hosts = ['one.example', 'two.example'];
const rows = (row) => hosts.map(row).join('\n');
const tracked = (host, i) => `${host},https://tracker${i}.example/`;

/** Builds each version of one feed in turn, the first with `args`. Returns the last result. */
function buildVersions(versions, args = []) {
  const first = build([writeFile(versions[0]), ...args]);
  assert.equal(first.status, 0, first.stderr);
  return versions
    .slice(1)
    .reduce((_, text) => build([writeFile(text)], { list: first.list }), first);
}

test('the report shows the plan', () => {
  const plan = (text) => build([writeFile(text)]).feed.plan;
  assert.equal(
    plan('Phishing URL;Status\none.example;online'),
    'csv, separator ";", column "Phishing URL", verdict "Status"',
  );
  assert.equal(plan('1\tone.example'), 'tsv, separator tab, column 2');
  assert.equal(plan('[{"page":{"url":"one.example"}}]'), 'json, column "page.url"');
  assert.equal(plan(rows((host) => `10.0.0.9 ${host}`)), 'hosts, sinkhole "10.0.0.9"');
});

const followed = {
  'a column moves, and gains a rival': [
    `Link\tSeen\n${rows((host) => `${host}\tyes`)}`,
    `Site,LINK\n${rows((host, i) => `bank${i}.example,${host}`)}`,
  ],
  'a column with a better name appears': [
    `id,url\n${rows((host) => `1,${host}`)}`,
    `url,phishing_link\n${rows(tracked)}`,
  ],
  'a field gains a rival': [
    rows((url) => JSON.stringify({ url })),
    rows((url, i) => JSON.stringify({ ioc: `tracker${i}.example`, url })),
  ],
  'an empty list fills': [
    JSON.stringify({ domains: ['one.example'], urls: [] }),
    JSON.stringify({ domains: ['one.example'], urls: ['https://two.example/'] }),
  ],
  'a list gains prose and a defanged line': [
    'one.example\ntwo.example',
    'one.example\nWe added this today.\ntwo[.]example\none.example',
  ],
  'a report loses its prose': [
    'It calls one[.]example and two[.]example.',
    'https://blog.example/\none[.]example\ntwo[.]example',
  ],
  'a real address joins the sinkhole': [
    rows((host) => `10.0.0.9 ${host}`),
    `192.0.2.1 printer.example\n${rows((host) => `10.0.0.9 ${host}`)}`,
  ],
  'verdicts become rare': [
    'url,Befund\none.example,malicious\ntwo.example,malicious',
    'url,Befund\none.example,neu\ntwo.example,neu\ngood.example,clean',
  ],
};
for (const [name, versions] of Object.entries(followed)) {
  test(`the plan is followed when ${name}`, () => assertLists(buildVersions(versions), hosts));
}

test('a column that an option chose stays chosen', () => {
  const table = `Link,Site\n${rows(tracked)}`;
  assertLists(buildVersions([table, `${table}\n`], ['--column', '1']), hosts);
});

test('a new plan that keeps the entries is taken', () => {
  const result = buildVersions([hosts.join('\n'), `id,domain\n${rows((host) => `1,${host}`)}`]);
  assertLists(result, hosts);
  assert.equal(result.feed.plan, 'csv, separator ",", column "domain"');
});

test('a new plan that gives other entries is held, until an option settles it', () => {
  const renamed = 'id,link\n1,tracker0.example\n2,tracker1.example';
  const result = buildVersions([`id,url\n${rows((host) => `1,${host}`)}`, renamed]);
  assertBroken(result, /--column "link"/);
  assertVerdicts(result.list, hosts, 'listed');
  const settled = build([writeFile(renamed), '--column', 'link'], { list: result.list });
  assertLists(settled, ['tracker0.example', 'tracker1.example']);
});

test('a feed that turns ambiguous is held', () => {
  const result = buildVersions([
    `id,url\n${rows((host) => `1,${host}`)}`,
    `Site,Link\n${rows(tracked)}`,
  ]);
  assertBroken(result, /--column from: "Site".*"Link"/);
  assertVerdicts(result.list, hosts, 'listed');
});

test('options give the separator and the verdict column outright', () => {
  const table = writeFile(
    'url~status~Urteil\none.example~clean~?\ntwo.example~new~?\ngood.example~new~benign',
  );
  const withVerdict = (name) => build([table, '--separator', '~', '--verdict-column', name]);
  assertLists(withVerdict('Urteil'), hosts);
  assertLists(withVerdict('none'), [...hosts, 'good.example']);
  assertRefused(withVerdict('verdict'), /no column "verdict"/);
  assertRefused(build([table, '--separator', '~~']), /one character, tab or blank/);
});
