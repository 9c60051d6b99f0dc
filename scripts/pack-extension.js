// Signs the Chromium build and writes its update manifest, for an install by policy.

import { createHash, createPublicKey, generateKeyPairSync, sign } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

// Field numbers of the CRX3 header, which is a protocol buffer (Chromium's crx3.proto).
const RSA_PROOF = 2;
const SIGNED_DATA = 10_000;
const PUBLIC_KEY = 1;
const SIGNATURE = 2;
const CRX_ID = 1;

/**
 * @param {number} number
 * @returns {number[]}
 */
const varint = (number) =>
  number < 128 ? [number] : [128 + (number % 128), ...varint(number >> 7)];

/**
 * @param {number} number
 * @param {Buffer[]} parts
 */
function field(number, ...parts) {
  const lengthDelimited = 2;
  const bytes = Buffer.concat(parts);
  return Buffer.from([...varint(number * 8 + lengthDelimited), ...varint(bytes.length), ...bytes]);
}

/** @param {number} number */
function uint32(number) {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32LE(number);
  return bytes;
}

/** @param {string} path made if it is not there */
function loadKey(path) {
  if (!existsSync(path)) {
    const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
    writeFileSync(path, privateKey.export({ type: 'pkcs8', format: 'pem' }), {
      mode: 0o600,
      flag: 'wx',
    });
  }
  return readFileSync(path);
}

/**
 * @param {Buffer} zip
 * @param {Buffer} key
 */
function signedPackage(zip, key) {
  const publicKey = createPublicKey(key).export({ type: 'spki', format: 'der' });
  const hash = createHash('sha256').update(publicKey).digest().subarray(0, 16);
  const data = field(CRX_ID, hash);
  const signed = Buffer.concat([Buffer.from('CRX3 SignedData\0'), uint32(data.length), data, zip]);
  const header = Buffer.concat([
    field(RSA_PROOF, field(PUBLIC_KEY, publicKey), field(SIGNATURE, sign('sha256', signed, key))),
    field(SIGNED_DATA, data),
  ]);
  return {
    id: hash
      .toString('hex')
      .replace(/./g, (digit) => 'abcdefghijklmnop'[Number.parseInt(digit, 16)]),
    crx: Buffer.concat([Buffer.from('Cr24'), uint32(3), uint32(header.length), header, zip]),
  };
}

/**
 * @param {string} folder holds urlsieve-chromium.zip, and gets urlsieve.crx and updates.xml
 * @param {{ version: string, keyPath: string, hostedAt: string }} options
 *   `hostedAt` is the web folder that will serve the two; empty for this folder itself
 * @returns {{ id: string, updateUrl: string }} what the policy must name
 */
export function packExtension(folder, { version, keyPath, hostedAt }) {
  if (hostedAt && !(/^https?:\/\/[^?#]+$/.test(hostedAt) && URL.canParse(hostedAt))) {
    throw new Error(`HOSTED_AT is ${hostedAt}, not a folder such as https://host/path/`);
  }
  const base = (hostedAt || pathToFileURL(resolve(folder)).href).replace(/\/?$/, '/');
  const zip = readFileSync(join(folder, 'urlsieve-chromium.zip'));
  const { id, crx } = signedPackage(zip, loadKey(keyPath));
  const codebase = new URL('urlsieve.crx', base).href.replaceAll('&', '&amp;');
  writeFileSync(join(folder, 'urlsieve.crx'), crx);
  writeFileSync(
    join(folder, 'updates.xml'),
    `<?xml version="1.0" encoding="UTF-8"?>
<gupdate xmlns="http://www.google.com/update2/response" protocol="2.0">
  <app appid="${id}">
    <updatecheck codebase="${codebase}" version="${version}"/>
  </app>
</gupdate>
`,
  );
  return { id, updateUrl: new URL('updates.xml', base).href };
}
