import assert from 'node:assert/strict';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { safebrowsing } from '@googleapis/safebrowsing';
import { startServer } from '../support/serve.js';
import { listOfCategories, WIDENED, WRAPPED } from './lookup-list.js';
import { filesIn, manyHosts } from './support.js';

const BAD = 'http://malware.example/';
const server = await startServer(listOfCategories());
const google = safebrowsing({ version: 'v5', rootUrl: server.url });

const formOf = (urls) => `${new URLSearchParams(urls.map((url) => ['urls', url]))}`;
const search = (query, options, { url } = server) =>
  fetch(`${url}v5/urls:search?${query}`, options);
const bytesOf = async (reply) => Buffer.from(await (await reply).arrayBuffer()).toString('latin1');

// Field 2, holding field 1 with 300 seconds.
const CACHE_DURATION = '\x12\x03\x08\xac\x02';

test("Google's client gets each listed URL as it sent it, with its threat types", async () => {
  const threats = [
    { url: `${BAD}a b+c?d=1&urls=%41#é`, threatTypes: ['MALWARE'] },
    { url: 'scam.example', threatTypes: ['SOCIAL_ENGINEERING'] },
    { url: 'other.example', threatTypes: ['SOCIAL_ENGINEERING'] },
    { url: 'phishing.example/setup.exe', threatTypes: ['SOCIAL_ENGINEERING', 'MALWARE'] },
    { url: 'http://good.example\0@malware.example/', threatTypes: ['MALWARE'] },
    { url: WRAPPED, threatTypes: ['MALWARE'] },
  ];
  const urls = ['http://good.example/', ...threats.map(({ url }) => url)];
  const { data } = await google.urls.search({ urls, key: 'any' });
  assert.deepEqual(data, { threats, cacheDuration: '300s' });
});

test('no match is a 200 that holds only how long to keep it', async () => {
  const { status, data } = await google.urls.search({ urls: ['good.example'] });
  assert.deepEqual([status, data], [200, { cacheDuration: '300s' }]);
  assert.equal(await bytesOf(search('urls=good.example')), CACHE_DURATION);
});

test('the protocol buffer has the fields of SearchUrlsResponse', async () => {
  const long = BAD.padEnd(200, 'a');
  assert.equal(
    await bytesOf(search(formOf(['phishing.example/setup.exe', 'good.example', long]))),
    `\x0a\x20\x0a\x1aphishing.example/setup.exe\x12\x02\x02\x01` +
      `\x0a\xce\x01\x0a\xc8\x01${long}\x12\x01\x01${CACHE_DURATION}`,
  );
  assert.equal(
    await bytesOf(search('urls=scam.example/%ff')),
    `\x0a\x15\x0a\x10scam.example/%FF\x12\x01\x02${CACHE_DURATION}`,
    'a string is always UTF-8',
  );
});

test('the answer is JSON only for a client that reads JSON', async () => {
  const [json, protobuf] = ['application/json', 'application/x-protobuf'];
  for (const [query, headers, type] of [
    ['', {}, protobuf],
    ['', { accept: protobuf }, protobuf],
    ['alt=json', {}, json],
    ['%24alt=json%3Benum-encoding%3Dint', {}, json],
    ['', { accept: 'Application/JSON, */*;q=0.8' }, json],
    ['', { 'x-goog-api-client': 'gdcl/2' }, json],
    ['alt=proto', { 'x-goog-api-client': 'gdcl/2' }, protobuf],
  ]) {
    const response = await search(`urls=${BAD}&${query}`, { headers });
    assert.equal(response.headers.get('content-type'), type, JSON.stringify([query, headers]));
    assert.equal(response.headers.get('cache-control'), 'no-store');
    assert.equal((await response.text()).startsWith('{'), type === json);
  }
});

test('a request holds 1 to 50 URLs, and one that is not understood is never clean', async () => {
  const { data } = await google.urls.search({ urls: [...manyHosts(49), BAD] });
  assert.equal(data.threats[0].url, BAD);
  for (const [query, message] of [
    [formOf([...manyHosts(50), BAD]), /50 URLs at most/],
    ['', /\?urls=/],
    [`url=${BAD}`, /\?urls=/],
    [`urls=${BAD}&alt=xml`, /json or proto/],
  ]) {
    const response = await search(query);
    assert.equal(response.status, 400);
    assert.match((await response.json()).error.message, message);
  }
});

test('near the limit on its length, a request is answered whole or not at all', async () => {
  const counts = new Set();
  for (let length = 230; length < 340; length++) {
    const urls = Array.from({ length: 50 }, (_, i) =>
      `${i}.malware.example`.padStart(length, 'a.'),
    );
    // With no room left even for a refusal, the server hangs up.
    const response = await search(`alt=json&${formOf(urls)}`).catch(() => undefined);
    counts.add(response?.ok ? (await response.json()).threats.length : 'refused');
  }
  assert.deepEqual([...counts], [50, 'refused']);
});

test("long URLs may come in a form, as Google's Python and Java clients send them", async () => {
  const urls = Array.from({ length: 50 }, (_, i) => `${BAD}${i} +&=\0`.padEnd(5000, 'a'));
  const form = `${formOf(urls)}&&bare&alt=json`;
  for (const [body, headers] of [
    [form, {}],
    [gzipSync(form), { 'content-encoding': 'gzip' }],
  ]) {
    const { threats } = await (await search('', { method: 'POST', body, headers })).json();
    assert.deepEqual(
      threats.map(({ url }) => url),
      urls,
    );
  }
  const body = 'urls=http://good.example\0@malware.example/';
  assert.equal((await search('', { method: 'POST', body })).status, 400);
});

test('headers name the URLs that are invalid or widened', async () => {
  const response = await search(`alt=json&urls&${formOf(['http://', ...Object.values(WIDENED)])}`);
  assert.equal(response.headers.get('urlsieve-invalid'), '0,1');
  assert.equal(response.headers.get('urlsieve-widened'), '3');
  assert.equal(
    response.headers.get('access-control-expose-headers'),
    'Urlsieve-Invalid, Urlsieve-Widened',
  );
  assert.equal((await response.json()).threats.length, 2);
});

test('a hit that cannot be confirmed is a threat that may not be cached', async () => {
  const list = listOfCategories();
  for (const path of filesIn(list, 'buckets')) rmSync(join(list, 'public', path));
  const spoilt = await startServer(list);
  const response = await search(`alt=json&${formOf(['good.example', BAD])}`, {}, spoilt);
  assert.equal(response.headers.get('urlsieve-unconfirmed'), '1');
  assert.deepEqual(await response.json(), {
    threats: [{ url: BAD, threatTypes: ['SOCIAL_ENGINEERING'] }],
    cacheDuration: '0s',
  });
  assert.ok((await bytesOf(search(`urls=${BAD}`, {}, spoilt))).endsWith('\x12\x00'));
});
