import assert from 'node:assert/strict';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { safebrowsing } from '@googleapis/safebrowsing';
import { buildList, checkUrls, mustRun } from '../support/command.js';
import { startServer } from '../support/serve.js';
import { CATEGORIES, listOfCategories, WIDENED, WRAPPED } from './lookup-list.js';
import {
  filesIn,
  LOOKUP_PATH,
  lookUp,
  lookupBody,
  manyHosts,
  matchedUrls,
  postLookup,
} from './support.js';

const BAD = 'http://malware.example/';

const list = listOfCategories();
const server = await startServer(list);

const metadataOf = ({ entries }) => entries.map(({ key, value }) => [atob(key), atob(value)]);

test('a request in the documented form gets a reply in the documented form', async () => {
  const url = 'HTTP://www.Malware.example:8080/a?b#c';
  const response = await postLookup(
    server,
    JSON.stringify({
      client: { clientId: 'tests', clientVersion: '1.0' },
      threatInfo: {
        threatTypes: ['MALWARE', 'SOCIAL_ENGINEERING'],
        platformTypes: ['WINDOWS', 'LINUX'],
        threatEntryTypes: ['URL'],
        threatEntries: [{ url: 'http://good.example/' }, { url }],
      },
    }),
  );
  assert.equal(response.headers.get('content-type'), 'application/json');
  assert.equal(response.headers.get('cache-control'), 'no-store');
  assert.equal(response.headers.get('access-control-allow-origin'), '*');
  const [{ threatEntryMetadata, ...match }, ...others] = (await response.json()).matches;
  assert.deepEqual(others, []);
  assert.deepEqual(match, {
    threatType: 'MALWARE',
    platformType: 'WINDOWS',
    threatEntryType: 'URL',
    threat: { url },
    cacheDuration: '300s',
  });
  const [{ entry, since }] = checkUrls(list, [url]);
  assert.deepEqual(metadataOf(threatEntryMetadata), [
    ['verdict', 'listed'],
    ['category', 'malware'],
    ['entry', entry],
    ['since', since],
    ['feed', 'malware-feed'],
  ]);
});

test('no match is an empty object', async () => {
  for (const urls of [[], ['http://good.example/']]) {
    assert.deepEqual(await (await postLookup(server, lookupBody(urls))).json(), {});
  }
});

test('each category answers to its threat type, and "other" to whichever is asked for', async () => {
  const [SOCIAL, MALWARE, UNWANTED] = ['SOCIAL_ENGINEERING', 'MALWARE', 'UNWANTED_SOFTWARE'];
  const all = { phishing: SOCIAL, scam: SOCIAL, malware: MALWARE, other: SOCIAL };
  for (const [threatTypes, expected] of [
    [[MALWARE, SOCIAL], all],
    [['THREAT_TYPE_UNSPECIFIED'], all],
    [[], all],
    [undefined, all],
    [[MALWARE], { malware: MALWARE, other: MALWARE }],
    [[SOCIAL], { phishing: SOCIAL, scam: SOCIAL, other: SOCIAL }],
    [[UNWANTED], { other: UNWANTED }],
    [['API_ABUSE', 'CSD_WHITELIST'], {}],
    [['TRICK_TO_BILL', MALWARE], { malware: MALWARE, other: MALWARE }],
    [['MALICIOUS_BINARY'], { malware: 'MALICIOUS_BINARY', other: 'MALICIOUS_BINARY' }],
  ]) {
    const matches = await lookUp(
      server,
      CATEGORIES.map((name) => `${name}.example`),
      { threatTypes },
    );
    const types = matches.map(({ threat, threatType }) => [threat.url.split('.')[0], threatType]);
    assert.deepEqual(Object.fromEntries(types), expected, `${threatTypes}`);
  }
});

test("Google's client needs only the new address", async () => {
  const { data } = await safebrowsing({ version: 'v4', rootUrl: server.url }).threatMatches.find({
    key: 'any',
    requestBody: JSON.parse(lookupBody(['good.example', BAD], { threatTypes: ['MALWARE'] })),
  });
  assert.deepEqual(
    data.matches.map(({ threat }) => threat.url),
    [BAD],
  );
});

test('a malware path is found under a host that is listed for phishing', async () => {
  const found = async (...threatTypes) =>
    (await lookUp(server, ['phishing.example/setup.exe'], { threatTypes })).map((match) => [
      match.threatType,
      Object.fromEntries(metadataOf(match.threatEntryMetadata)).entry,
    ]);
  const host = ['SOCIAL_ENGINEERING', 'phishing.example'];
  const path = ['MALWARE', 'phishing.example/setup.exe'];
  assert.deepEqual(await found('MALWARE'), [path]);
  assert.deepEqual(await found('SOCIAL_ENGINEERING'), [host]);
  assert.deepEqual(await found('MALWARE', 'SOCIAL_ENGINEERING'), [host, path]);
});

test("a match gives a wrapped link's target, and says when only another page was reported", async () => {
  const response = await postLookup(server, lookupBody([WRAPPED, WIDENED.reported, WIDENED.other]));
  assert.equal(response.headers.get('urlsieve-widened'), '2');
  assert.deepEqual(
    (await response.json()).matches.map(({ threat, threatEntryMetadata }) => {
      const { target, widened } = Object.fromEntries(metadataOf(threatEntryMetadata));
      return [threat.url, target, widened];
    }),
    [
      [WRAPPED, BAD, undefined],
      [WIDENED.reported, undefined, undefined],
      [WIDENED.other, undefined, 'true'],
    ],
  );
});

test('a body may come gzipped, and a damaged or swollen one is refused', async () => {
  const post = async (body, encoding = 'gzip') => {
    const headers = { 'content-encoding': encoding };
    return (await fetch(server.url + LOOKUP_PATH, { method: 'POST', body, headers })).json();
  };
  const packed = (size) => gzipSync(lookupBody([BAD]).padEnd(size));
  for (const size of [0, 4 * 2 ** 20]) {
    assert.equal((await post(packed(size))).matches[0].threat.url, BAD);
  }
  for (const [reply, message] of [
    [post(packed(4 * 2 ** 20 + 1)), /4 MiB at most/],
    [post(packed(0).subarray(0, -1)), /cut short/],
    [post(lookupBody([BAD])), /not valid gzip/],
    [post(packed(0), 'br'), /only be gzip/],
  ]) {
    assert.match((await reply).error.message, message);
  }
});

test('bad URLs are named in a header and do not fail the batch', async () => {
  const tooLong = `http://good.example/${'a'.repeat(2 ** 21)}`;
  const urls = ['', 'http://', BAD, null, 7, { url: BAD }, undefined, tooLong, 'http://[\xff', BAD];
  const response = await postLookup(server, Buffer.from(lookupBody(urls), 'latin1'));
  assert.equal(response.headers.get('urlsieve-invalid'), '0,1,3,4,5,6,7,8');
  assert.deepEqual(
    (await response.json()).matches.map(({ threat }) => threat.url),
    [BAD, BAD],
  );
});

test('no escape or padding hides a listed host, and the URL comes back as text', async () => {
  const urls = [
    'http://good.example\0@malware.example/',
    'http://good.example\ud800@malware.example/',
    'http://good.example\udc00\ud800@malware.example/\\ud800',
    `${BAD}"}]}\r\n\x1b[2J\u{1f600}`,
    BAD.padEnd(2 ** 21, 'a'),
  ];
  assert.deepEqual(
    await matchedUrls(server, urls),
    urls.map((url) => url.toWellFormed()),
  );

  const escaped = lookupBody(['URL']).replace(
    'URL',
    'http:\\/\\/\\u006dalware.example/\\ud83d\\uDE00',
  );
  const { matches } = await (await postLookup(server, escaped)).json();
  assert.equal(matches[0].threat.url, `${BAD}\u{1f600}`);
});

test('keys may be spelt as in protocol buffers, and unknown ones are passed over', async () => {
  const decoy = { threatInfo: { threatEntries: [{ url: 'scam.example' }] } };
  const threat_info = { more: [decoy], threat_entries: [{ hash: null, url: BAD }] };
  const response = await postLookup(server, JSON.stringify({ client: decoy, threat_info }));
  assert.deepEqual(
    (await response.json()).matches.map(({ threat }) => threat.url),
    [BAD],
  );
});

test('a request that cannot be understood is refused, never answered as clean', async () => {
  const withEntries = (entries) => `{"threatInfo":{"threatEntries":${entries}}}`;
  for (const [body, message] of [
    ['', /not valid JSON/],
    [lookupBody([BAD]).slice(0, -1), /not valid JSON/],
    [`${lookupBody([])}${lookupBody([BAD])}`, /not valid JSON/],
    ['[]', /must be a JSON object/],
    ['null', /threatEntries must be an array/],
    [`{"threatInfo":{"threatEntry":[{"url":"${BAD}"}]}}`, /threatEntries must be an array/],
    [withEntries(`{"url":"${BAD}"}`), /threatEntries must be an array/],
    [withEntries(`["${BAD}"]`), /must be \{"url"/],
    [withEntries(`[{"uri":"${BAD}"}]`), /only "url"/],
    [withEntries('[{"hash":"AAAA"}]'), /hashes are not looked up/],
    [withEntries(`[{"url":"${BAD}","url":"good.example"}]`), /twice/],
    [lookupBody([BAD], { threatTypes: ['MALWARE', 'PHISHING'] }), /SOCIAL_ENGINEERING/],
    [lookupBody([BAD], { platformTypes: ['"'] }), /ANY_PLATFORM/],
    [`{"client":${'['.repeat(1_000_000)}`, /deeper than 16/],
  ]) {
    const response = await postLookup(server, body);
    const { error } = await response.json();
    assert.match(`${error?.message}`, message, body.slice(0, 80));
    assert.deepEqual([response.status, error.code, error.status], [400, 400, 'INVALID_ARGUMENT']);
  }
});

test('a request may hold 500 URLs', async () => {
  assert.deepEqual(await matchedUrls(server, [...manyHosts(499), BAD]), [BAD]);
  const allInvalid = await postLookup(server, lookupBody(Array(500).fill('')));
  assert.equal(allInvalid.headers.get('urlsieve-invalid').split(',').length, 500);
  await assert.rejects(lookUp(server, [...manyHosts(500), BAD]), /500 URLs at most/);
});

test('it takes POST, and allows the preflight for it', async () => {
  assert.equal((await fetch(server.url + LOOKUP_PATH)).status, 405);
  const { headers } = await fetch(server.url + LOOKUP_PATH, { method: 'OPTIONS' });
  assert.match(headers.get('access-control-allow-methods'), /POST/);
});

test('a listing or a delisting shows in the very next reply', async () => {
  const changing = buildList(manyHosts(10));
  const live = await startServer(changing);
  const urls = ['h1.example', 'new.example'];
  assert.deepEqual(await matchedUrls(live, urls), ['h1.example']);
  mustRun(['add', '--list', changing, 'new.example']);
  assert.deepEqual(await matchedUrls(live, urls), urls);
  mustRun(['remove', '--list', changing, 'h1.example']);
  assert.deepEqual(await matchedUrls(live, urls), ['new.example']);
});

for (const [state, spoil] of Object.entries({
  missing: rmSync,
  damaged: (path) => writeFileSync(path, 'damage'),
})) {
  test(`a hit whose bucket is ${state} is a match that says so and is not cached`, async () => {
    const spoilt = listOfCategories();
    for (const path of filesIn(spoilt, 'buckets')) spoil(join(spoilt, 'public', path));
    const urls = ['good.example', 'phishing.example'];
    const matches = await lookUp(await startServer(spoilt), urls, { threatTypes: ['MALWARE'] });
    assert.deepEqual(
      matches.map((match) => [
        match.threat.url,
        match.cacheDuration,
        metadataOf(match.threatEntryMetadata),
      ]),
      [['phishing.example', '0s', [['verdict', 'unconfirmed']]]],
    );
  });
}
