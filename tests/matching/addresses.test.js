// An entry that names one victim's e-mail address covers the next victim's.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { UrlFilter } from 'urlsieve';
import { buildList, verdicts } from '../support/command.js';
import { assertVerdicts, entryOf } from './support.js';

test('any address in that place is covered, and nothing else', () =>
  assertVerdicts(
    [
      'https://h.example/?m=user@b.example',
      'https://p.example/kit/$user%40b.example/go',
      'https://q.example/a?to=user@b.example&cc=x@y.example&id=7',
    ],
    {
      listed: [
        'h.example/?m=user@b.example',
        'h.example?m=First.Last%2Btag%40mail.163.com&x=1',
        "www.h.example/?m=o'brien@b%C3%BCcher.example",
        'h.example/?m=josé@21cn.com',
        'p.example/kit/$other@c.example/go/on',
        'q.example/a?to=a@c.example&amp;cc=b@d.example&id=7',
      ],
      clean: [
        'h.example/',
        'h.example/?m=',
        'h.example/?m=user',
        'h.example/?n=user@b.example',
        'p.example/kit/other@c.example/go',
        'q.example/a?to=a@c.example&cc=b@d.example&id=8',
      ],
    },
  ));

test('versions, scaled images and handles are no addresses', () => {
  for (const path of [
    'npm/kit@1.0.x/a.js',
    'npm/kit@1.2.3',
    'gh/u/r@v2.1.beta/a.js',
    'npm/kit@latest/a.js',
    'logo@2x.png',
    '@name.example',
    '@name@social.example',
    'assets/@vue.503ff477.js',
  ]) {
    assert.equal(entryOf(`h.example/${path}`), `h.example/${path}`);
  }
});

test('an entry does not grow to an endpoint that all users share', () => {
  const shared = [
    'https://accounts.google.com/signin/v2/identifier?Email=',
    'https://login.microsoftonline.com/?login_hint=',
    'https://outlook.office365.com/owa/calendar/',
  ];
  const own = [
    'https://storage.googleapis.com/bucket/index.html?email=',
    'https://docs.google.com/forms/d/e/1FAIpQLSf8yt7vffrj4xtbc3nrcfhu2900/viewform?entry.1=',
  ];
  const naming = (address) => [...shared, ...own].map((start) => start + address);
  const feed = naming('victim@b.example');
  const [list, filter] = [buildList(feed), UrlFilter.from(feed, { falseHitRate: 1e-6 })];
  const urls = [...feed, ...naming('other@c.example')];
  const expected = [1, 1, 1, 1, 1, 0, 0, 0, 1, 1];
  assert.deepEqual(
    verdicts(list, urls),
    expected.map((isListed) => (isListed ? 'listed' : 'clean')),
  );
  assert.deepEqual([...filter.mayMatchMany(urls)], expected);
});

test('the address is in no public file', () => {
  const list = buildList(
    ['h.example/?m=', 'p.example/kit/', 'accounts.google.com/?e='].map(
      (start) => `https://${start}victim@b.example`,
    ),
  );
  const files = readdirSync(join(list, 'public'), { recursive: true, withFileTypes: true });
  for (const file of files.filter((found) => found.isFile())) {
    const bytes = readFileSync(join(file.parentPath, file.name));
    assert.ok(!(file.name.endsWith('.gz') ? gunzipSync(bytes) : bytes).includes('victim@'));
  }
});
