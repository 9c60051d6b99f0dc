// An entry covers IPFS content under every gateway, however its id is spelt.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { test } from 'node:test';
import { open } from 'urlsieve';
import { buildList, mustRun, verdicts } from '../support/command.js';
import { writeFeed } from '../support/lists.js';
import { assertVerdicts, entryOf } from './support.js';

const BASE58 = '123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz';

function inBase(number, alphabet) {
  const base = BigInt(alphabet.length);
  return number ? inBase(number / base, alphabet) + alphabet[Number(number % base)] : '';
}

/** Each spelling of a dag-pb id, worked out with big numbers. */
function idsOf(content) {
  const multihash = `1220${createHash('sha256').update(content).digest('hex')}`;
  const number = BigInt(`0x0170${multihash}`);
  return {
    v0: inBase(BigInt(`0x${multihash}`), BASE58),
    base32: `ba${inBase(number << 2n, 'abcdefghijklmnopqrstuvwxyz234567')}`,
    base36: `k${number.toString(36)}`,
    base58: `z${inBase(number, BASE58)}`,
    base16: `f0170${multihash}`,
    base64: `u${Buffer.from(`0170${multihash}`, 'hex').toString('base64url')}`,
  };
}

const kit = idsOf('kit');
const other = idsOf('other');

test('every spelling gives one entry', () => {
  for (let i = 0; i < 50; i++) {
    const ids = idsOf(`content ${i}`);
    const texts = [
      ...Object.values(ids).map((id) => `https://gateway.example/ipfs/${id}/a/?filename=x`),
      `https://gateway.example/ipfs/${ids.base32.toUpperCase()}/a`,
      `${ids.base32}.ipfs.dweb.link/a`,
      `http://www.${ids.base36}.ipfs.ipfs.gateway.example:8080/a`,
      `${ids.base32}.ipfs/a`,
    ];
    for (const text of texts) assert.equal(entryOf(text), `${ids.base32}.ipfs/a`, text);
  }
});

test('no way of writing the path hides the content', () =>
  assertVerdicts([`https://ipfs.io/ipfs/${kit.v0}`, `${other.base32}.ipfs.dweb.link/a.html`], {
    listed: [
      ...Object.values(kit).map((id) => `https://gateway.example/ipfs/${id}`),
      ...[
        '//ipfs/',
        '/./ipfs/',
        `/${'x'.repeat(100)}/../ipfs/`,
        '\\ipfs\\',
        '/%69pfs/',
        '/i%70fs/',
        '/ip%66s/',
        '/ipf%73/',
        '/%2569pfs/',
        `/ipfs/${other.v0}/../`,
      ].map((path) => `http://203.0.113.7:8080${path}${kit.v0}`),
      `https://gateway.example/ipfs/%51${kit.v0.slice(1)}?x#y`,
      `https://www.google.com/url?q=https://gateway.example/ipfs/${kit.v0}`,
      `https://${kit.base32.slice(10)}-ipfs-dweb-link.translate.goog/?_x_tr_hp=${kit.base32.slice(0, 10)}`,
      `https://gateway.example/ipfs/${other.v0}/a.html?email=a@b.example`,
    ],
    clean: [
      'https://ipfs.io/',
      `https://ipfs.io/ipfs/${other.v0}`,
      `https://ipfs.io/ipfs/${kit.v0}x`,
      `https://explorer.example/about/ipfs/${kit.v0}`,
      `https://scanner.example/?url=/ipfs/${kit.v0}`,
      `https://${kit.base32}.example/`,
    ],
  }));

test('a version 0 id that an adblock list put in lower case covers the real ones', async () => {
  const list = await open(buildList([`||ipfs.io/ipfs/${kit.v0.toLowerCase()}/login.html^$all`]));
  const urls = [
    `https://gateway.example/ipfs/${kit.v0}/Login.html`,
    `https://${kit.base32}.ipfs.gateway.example/login.html`,
    `https://gateway.example/ip\tfs/${kit.v0}/login.html`,
    `https://gateway.example/ipfs/${other.v0}/login.html`,
  ];
  assert.deepEqual(
    (await list.checkMany(urls)).map(({ verdict }) => verdict),
    ['listed', 'listed', 'listed', 'clean'],
  );
});

test('what only looks like content is an ordinary entry', () => {
  for (const text of [
    `gateway.example/ipfs/${kit.base32.slice(0, -2)}`,
    `${'a'.repeat(59)}.ipfs.gateway.example`,
    'gateway.example/ipfs/readme',
  ]) {
    assert.equal(entryOf(text), text);
  }
});

test('decisions and allow files reach content through any gateway, and a gateway is not it', () => {
  const third = idsOf('third');
  const feed = [kit, other, third].map(({ base32 }) => `${base32}.ipfs.dweb.link`);
  const allow = writeFeed('allow', [`https://ipfs.io/ipfs/${other.v0}`]);
  const list = buildList(feed, { args: ['--allow', allow] });
  mustRun(['remove', '--list', list, `https://gateway.example/ipfs/${third.v0}`]);
  mustRun(['add', '--list', list, '--force', 'dweb.link']);
  const urls = [kit, other, third].map(({ v0 }) => `https://ipfs.io/ipfs/${v0}`);
  assert.deepEqual(verdicts(list, urls), ['listed', 'clean', 'clean']);
});
