// Bytes: the module, and the filter with the false hits that it gives ordinary URLs.
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { open } from 'urlsieve';
import { mustRun, root, scratch } from '../support/command.js';
import { hasShared, sharedPath } from '../support/shared-data.js';
import { ordinaryUrls } from './data.js';

async function sizeRows(folder, suffix, bitLimit, rate) {
  const list = await open(folder);
  const urls = ordinaryUrls();
  const hits = await list.checkMany(urls.filter((url) => list.mayMatch(url)));
  const falseHits = hits.filter(({ verdict }) => verdict === 'clean').length;
  const { filterBytes, entries } = list.info;
  return [
    { name: `an entry${suffix}`, unit: 'bits', ours: (filterBytes * 8) / entries, limit: bitLimit },
    {
      name: `false hits${suffix}`,
      unit: '%',
      ours: (100 * falseHits) / urls.length,
      limit: 100 * rate,
    },
  ];
}

function buildLikeSafeBrowsing(feed) {
  const list = join(scratch(), 'list');
  const protect = readdirSync(sharedPath('data/popular')).flatMap((name) => [
    '--protect',
    sharedPath('data/popular', name),
  ]);
  mustRun(['build', feed, '--list', list, '--false-hit-rate', '0.0014', ...protect]);
  return list;
}

export async function measure({ list, feed, size }) {
  const moduleBytes = statSync(join(root, 'wasm/generated/urlsieve.wasm')).size;
  const rows = await sizeRows(list, '', 18, 0.0005);
  if (hasShared && size === 1_000_000) {
    const suffix = ', at 0.0014 with popularity lists';
    rows.push(...(await sizeRows(buildLikeSafeBrowsing(feed), suffix, 13.6, 0.0014)));
    rows.push({ name: 'the WebAssembly module', unit: 'KB', ours: moduleBytes / 1000, limit: 64 });
  }
  return rows.map((row) => ({ group: 'size', ...row }));
}
