// A wrapped link is checked, and listed, as its target.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { targetOf } from 'urlsieve';
import { buildList, verdicts } from '../support/command.js';
import { writeFeed } from '../support/lists.js';
import { seededRandom } from '../support/random.js';
import { assertVerdicts, entryOf } from './support.js';

const { entries, wrapped } = JSON.parse(
  readFileSync(new URL('../links/links.json', import.meta.url)),
);
const escaped = encodeURIComponent;
const base64 = (text) => Buffer.from(text).toString('base64url');
const bare = (url) => url.slice('https://'.length);

function proofpoint3(url) {
  const marked = url.replace(/[*%#!$;+]+/g, ({ length }) =>
    length === 1 ? '*' : `**${base64(Uint8Array.of((length - 2) << 2))[0]}`,
  );
  const moved = url.replace(/[^*%#!$;+]/g, '');
  return `https://urldefense.com/v3/__${marked}__;${base64(moved)}!!AbC!dEf$`;
}

const proofpoint2 = (url) =>
  url
    .replace(/[^a-z0-9./]/gi, (c) => `-${c.charCodeAt(0).toString(16).toUpperCase()}`)
    .replaceAll('/', '_');

const WRAPPERS = [
  (url) => `https://nam12.safelinks.protection.outlook.com/?url=${escaped(url)}&data=05`,
  (url) => `https://eur01.safelinks.protection.outlook.com/ap/w-5958/?url=${escaped(url)}`,
  (url) => `https://urldefense.proofpoint.com/v1/url?u=${escaped(url)}&k=x`,
  (url) => `https://urldefense.proofpoint.com/v2/url?u=${proofpoint2(url)}&d=Dw`,
  proofpoint3,
  (url) => `https://linkprotect.cudasvc.com/url?a=${escaped(url)}&c=E,1`,
  (url) => `https://www.google.com.br/url?sa=t&q=&esrc=s&url=${escaped(url)}&usg=x`,
  (url) => `https://maps.google.de/url?sa=t&amp;q=${escaped(url)}&amp;usg=x`,
  (url) => `https://www.google.co.jp/amp/s/${bare(url)}`,
  (url) => `https://cdn.ampproject.org/v/s/${bare(url)}`,
  (url) => `https://translate.google.fr/website?sl=auto&u=${escaped(url)}`,
  (url) => `https://lm.facebook.com/l.php?u=${escaped(url)}&h=x`,
  (url) => `https://l.instagram.com/?u=${escaped(url)}&e=x`,
  (url) => `https://m.youtube.com/redirect?q=${escaped(url)}`,
  (url) => `https://www.bing.com/ck/a?!&&p=x&u=a1${base64(url)}&ntb=1`,
];

test('the known cases', async () => {
  const results = await assertVerdicts(entries, wrapped);
  assert.equal(results[0].target, 'https://my-bank.example/login');
  assert.equal(results[wrapped.listed.length].target, 'https://files.example/docs');
  assert.equal(results.at(-1).target, undefined);
});

test('any nesting of wrappers gives the target, as a check and as an entry', async () => {
  const random = seededRandom(15);
  const wrap = (url) =>
    Array.from({ length: 1 + random.below(4) }).reduce(
      (inner) => random.pick(WRAPPERS)(inner),
      url,
    );
  const bad = 'https://my-files.example/k_t/a+b$$?id=1&to=x';
  const listed = [...WRAPPERS.map((one) => one(bad)), ...Array(200).fill(bad).map(wrap)];
  const clean = Array(100).fill(bad.replace('to=x', 'to=y')).map(wrap);
  const results = await assertVerdicts([wrap(bad)], { listed, clean });
  for (const { url, target } of results.slice(0, listed.length)) {
    assert.equal(target, bad, url);
    assert.equal(entryOf(url), bare(bad), url);
  }
});

test('each way of writing a link that a wrapper follows', () => {
  const targets = {
    'HTTPS://WWW.GOOGLE.COM./x/../url?q=http://bad.example/#top': 'http://bad.example/',
    'google.com\\ur\tl?q=http://bad.\nexample': 'http://bad.example/',
    'google.com/url?q=some+words&url=http://bad.example': 'http://bad.example/',
    'google.com/url?url=&q=bad.example/a': 'http://bad.example/a',
    'google.com.bn/url?sa=t&url=amp%2Fbad.example/tmp/': 'http://bad.example/tmp/',
    'google.com/url?q=/amp/s/bad.example': 'https://bad.example/',
    'google.fr/amp/s/bad.example%2Fa%3Fb%3D1': 'https://bad.example/a?b=1',
    'google.com/amp/bad.example/a%20b?c': 'http://bad.example/a%20b?c',
    'urldefense.com/v3/__https://bad.example/a': 'https://bad.example/a',
    'a--b-example.translate.goog/p?_x_tr_sl=en&id=1&_x_tr_sch=http': 'http://a-b.example/p?id=1',
    '0-bcher--kva-example.translate.goog/?_x_tr_enc=0': 'https://xn--bcher-kva.example/',
    '1-en--us-example.translate.goog/?_x_tr_enc=1': 'https://en-us.example/',
    'ng-example.translate.goog/?_x_tr_hp=very--lo': 'https://very-long.example/',
    [`${'a'.repeat(70)}.safelinks.protection.outlook.com/?url=bad.example`]: 'http://bad.example/',
  };
  for (const [url, target] of Object.entries(targets)) assert.equal(targetOf(url), target, url);
});

test('what takes nobody to a target has none', () => {
  for (const url of [
    'https://google.com.evil.example/url?q=https://bad.example',
    'https://notgoogle.com/url?q=https://bad.example',
    'https://google.example/url?q=https://bad.example',
    'https://www.google.com/urls?q=https://bad.example',
    'https://www.google.com/url?faq=https://bad.example',
    'https://www.google.com/url?q=someone@bad.example',
    'https://www.google.com/url?q=javascript:alert(1)',
    'https://www.google.com/url#q=https://bad.example',
    'https://www.google.com/translate?u=https://bad.example',
    'https://outlook.com/?url=https://bad.example',
    'https://www.youtube.com/results?q=https://bad.example',
    `https://www.bing.com/ck/a?u=a1${base64('/images/search?q=bad.example')}`,
    'https://cdn.ampproject.org/v0.js',
    'https://translate.goog/',
  ]) {
    assert.equal(targetOf(url), undefined, url);
  }
});

test('an entry whose target is unsure or unusable stays as it is written', async () => {
  const cut = `${'x'.repeat(55)}-example.translate.goog`;
  const lowered = `bing.com/ck/a?u=a1${base64('https://bad.example/').toLowerCase()}`;
  const feed = [cut, '1-en--us-example.translate.goog', lowered, 'bing.com/ck/a?u=other'];
  assert.deepEqual(feed.map(entryOf), feed);
  await assertVerdicts(feed, {
    listed: [`https://${cut}/?_x_tr_hp=start`, `https://${feed[1]}/?_x_tr_enc=1`],
  });
});

test('a wrapped entry meets the guards and allow files as its target', () => {
  const [wrap] = WRAPPERS;
  const targets = ['https://bit.ly/', 'http://192.168.0.1/', 'https://ours.example/a'];
  const args = ['--allow', writeFeed('allow', [wrap('https://ours.example/')])];
  const list = buildList([...targets, 'https://bad.example/'].map(wrap), { args });
  assert.deepEqual(verdicts(list, [...targets, 'bad.example']), [
    ...targets.map(() => 'clean'),
    'listed',
  ]);
});

test('a link inside more wrappers than are followed is never clean', async () => {
  const nested = (depth, host) => `https://${'www.google.com/amp/s/'.repeat(depth)}${host}`;
  await assertVerdicts(['bad.example'], {
    listed: [nested(10, 'bad.example')],
    clean: [nested(10, 'ok.example')],
    invalid: [nested(12, 'bad.example'), nested(90_000, 'bad.example')],
  });
});
