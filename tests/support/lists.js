// Making lists, and looking inside them.
import { createPrivateKey, sign } from 'node:crypto';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from './command.js';

export const hostNames = (prefix, count, first = 0) =>
  Array.from({ length: count }, (_, i) => `${prefix}-${first + i}.example`);

export function findFalseHit(list) {
  for (let i = 0; ; i++) if (list.mayMatch(`fine-${i}.example`)) return `fine-${i}.example`;
}

export function writeFeed(name, lines) {
  const path = join(scratch(), name);
  writeFileSync(path, lines.map((line) => `${line}\n`).join(''));
  return path;
}

export const readManifest = (list) => JSON.parse(readFileSync(join(list, 'public/manifest.json')));

export const publicFiles = (list) =>
  readdirSync(join(list, 'public'), { recursive: true })
    .filter((name) => name.includes('.'))
    .sort();

export function copyList(list) {
  const copy = join(scratch(), 'list');
  cpSync(list, copy, { recursive: true });
  return copy;
}

/** Rewrites the manifest as the list's operator could. */
export function signManifest(list, { signature: _, ...manifest }) {
  signManifestText(list, JSON.stringify(manifest));
}

export function signManifestText(list, json) {
  const read = (name) => readFileSync(join(list, name), 'utf8').trim();
  const d = read('state/signing.key').replace('urlsieve-secret-', '');
  const key = createPrivateKey({
    format: 'jwk',
    key: { kty: 'OKP', crv: 'Ed25519', d, x: read('public/key.pub') },
  });
  const body = json.slice(1);
  const signature = sign(null, Buffer.from(body), key).toString('base64url');
  writeFileSync(join(list, 'public/manifest.json'), `{"signature":"${signature}",\n${body}`);
}
