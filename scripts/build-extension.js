// Builds the extension for each browser, unpacked and zipped:
//   node scripts/build-extension.js FOLDER [LINK] [--key FILE] [--hosted-at URL]
// With a link, that list's current files are built in. The options are for pack-extension.js.

import { execFileSync } from 'node:child_process';
import { cp, mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { build } from 'esbuild';
import { open } from 'urlsieve';
import { packExtension } from './pack-extension.js';

const BROWSERS = ['chromium', 'firefox'];

/** What goes in as it is, and where it comes from. */
const COPIES = {
  _locales: '_locales',
  // Chromium would otherwise show English in Portugal.
  '_locales/pt_PT': '_locales/pt_BR',
  icons: 'icons',
  pages: 'pages',
  'urlsieve.wasm': '../wasm/generated/urlsieve.wasm',
  LICENSE: '../LICENSE',
  'LICENSE-punycode': fileURLToPath(import.meta.resolve('punycode/LICENSE-MIT.txt')),
};

const source = fileURLToPath(new URL('../extension', import.meta.url));

/** @param {string} path */
const readJson = async (path) => JSON.parse(await readFile(join(source, path), 'utf8'));

const { version } = await readJson('../package.json');

/** @type {import('esbuild').Plugin} */
const moduleAsFile = {
  name: 'module as a file',
  setup: (bundler) =>
    bundler.onResolve({ filter: /^#module$/ }, () => ({
      path: join(source, 'background/lists/module-file.js'),
    })),
};

/**
 * Downloads and verifies a list, and returns what its cache would hold.
 * @param {string} link
 */
async function downloadList(link) {
  if (!/^https?:/.test(link)) throw new Error(`LIST is ${link}, not https://host/path/#key=KEY`);
  /** @type {Map<string, Uint8Array>} */
  const files = new Map();
  const list = await open(link, {
    autoUpdate: false,
    cache: {
      get: async (name) => files.get(name),
      set: async (name, bytes) => void files.set(name, bytes.slice()),
    },
  });
  await (await list.newest()).loadBase();
  list.close();
  return files;
}

/** @param {string} browser */
async function manifestFor(browser) {
  const common = await readJson('manifests/common.json');
  const own = await readJson(`manifests/${browser}.json`);
  return { ...common, ...own, version, permissions: [...common.permissions, ...own.permissions] };
}

/**
 * Left unminified, for the stores' reviewers and anyone else who wants to read it.
 * @param {string} browser
 * @param {string} folder
 * @param {string} link
 */
async function bundle(browser, folder, link) {
  const pages = (await readdir(join(source, 'pages'))).filter((name) => name.endsWith('.html'));
  const scripts = ['content/cover', ...pages.map((name) => `pages/${basename(name, '.html')}`)];
  await build({
    absWorkingDir: source,
    entryPoints: [
      { in: `background/${browser}.js`, out: 'background' },
      ...scripts.map((name) => ({ in: `${name}.js`, out: name })),
    ],
    outdir: folder,
    bundle: true,
    plugins: [moduleAsFile],
    define: {
      'process.env.BUILT_IN_LINK': JSON.stringify(link),
      'process.env.VERSION': JSON.stringify(version),
    },
  });
}

/**
 * @param {string} browser
 * @param {string} folder
 * @param {string} link
 * @param {Map<string, Uint8Array>} builtIn
 */
async function buildFor(browser, folder, link, builtIn) {
  await rm(folder, { recursive: true, force: true });
  await bundle(browser, folder, link);
  const manifest = await manifestFor(browser);
  await writeFile(join(folder, 'manifest.json'), JSON.stringify(manifest, null, 2));
  const schema = manifest.storage?.managed_schema;
  for (const [name, from] of [...Object.entries(COPIES), ...(schema ? [[schema, schema]] : [])]) {
    const filter = (/** @type {string} */ path) => !path.endsWith('.js');
    await cp(resolve(source, from), join(folder, name), { recursive: true, filter });
  }
  for (const [name, bytes] of builtIn) {
    await mkdir(join(folder, 'built-in'), { recursive: true });
    await writeFile(join(folder, 'built-in', name), bytes);
  }
  const zip = join(folder, `../urlsieve-${browser}.zip`);
  await rm(zip, { force: true });
  execFileSync('zip', ['-qrX', zip, '.'], { cwd: folder });
}

try {
  const { positionals, values } = parseArgs({
    allowPositionals: true,
    options: { key: { type: 'string' }, 'hosted-at': { type: 'string' } },
  });
  const [folder, link = ''] = positionals;
  const builtIn = link ? await downloadList(link) : new Map();
  for (const browser of BROWSERS) await buildFor(browser, resolve(folder, browser), link, builtIn);
  const keyPath = values.key ?? join(folder, 'key.pem');
  const { id, updateUrl } = packExtension(folder, {
    version,
    keyPath,
    hostedAt: values['hosted-at'] ?? '',
  });
  console.log(`The extension is in ${folder}. Chromium's policy names it ${id}, at ${updateUrl}`);
} catch (error) {
  console.error(`cannot build the extension: ${/** @type {Error} */ (error).message}`);
  process.exit(1);
}
