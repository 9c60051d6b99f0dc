#!/usr/bin/env node
// `npx urlsieve`: the native command's check, scan and info, for a list's link. It prints the same,
// and tests/package/command.test.js holds it to that.
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { causeOf } from '../src/errors.js';
import { check } from './check.js';
import { info } from './info.js';
import { EXIT_ERROR, EXIT_FINE, print, say } from './output.js';
import { scan } from './scan.js';

/**
 * @typedef {{ list: string[], json: boolean, addresses: boolean, complete: boolean }} Options
 * @typedef {object} Command
 * @property {string} usage
 * @property {string} summary
 * @property {(keyof Options)[]} options
 * @property {(operands: string[], options: Options) => Promise<number>} run gives the exit status
 */

/** @type {Record<string, Command>} */
const COMMANDS = { check, scan, info };
const OPTIONS = /** @type {const} */ ({
  list: { type: 'string', multiple: true, meaning: "the list's link, in quotes, or its folder" },
  json: { type: 'boolean', meaning: 'print JSON' },
  addresses: { type: 'boolean', meaning: 'check bare IP addresses also on lines that name a host' },
  complete: { type: 'boolean', meaning: 'download the whole list, so that no check asks its host' },
});
const EXIT_STATUSES =
  'Exit status: 0 all clean; 1 something listed; 2 an error, and nothing listed.';

/** @param {[string, string][]} rows */
const table = (rows) => rows.map(([name, text]) => `  ${name.padEnd(13)}${text}\n`).join('');

const overview = () =>
  'Usage: urlsieve COMMAND --list LINK ...\n\n' +
  table(Object.entries(COMMANDS).map(([name, { summary }]) => [name, summary])) +
  '\n`urlsieve COMMAND --help` says more. Building and serving a list need the native command.\n';

/** @param {string} name */
function helpOf(name) {
  const { usage, summary, options } = COMMANDS[name];
  const rows = table(options.map((option) => [`--${option}`, OPTIONS[option].meaning]));
  return `Usage: urlsieve ${name} ${usage}\n\n${summary}.\n\n${rows}\n${EXIT_STATUSES}\n`;
}

function version() {
  const manifest = readFileSync(new URL('../../package.json', import.meta.url), 'utf8');
  return `urlsieve ${JSON.parse(manifest).version}\n`;
}

/** @param {string} text */
async function show(text) {
  await print(text);
  return EXIT_FINE;
}

/** @param {string[]} words */
async function main([name, ...args]) {
  if (name === '--version') return show(version());
  if (['--help', '-h', 'help'].includes(name)) return show(overview());
  if (name === undefined) {
    process.stderr.write(overview());
    return EXIT_ERROR;
  }
  if (!Object.hasOwn(COMMANDS, name)) {
    throw new Error(`${name} is not check, scan or info; the rest need the native command`);
  }
  const command = COMMANDS[name];
  const known = Object.fromEntries(command.options.map((option) => [option, OPTIONS[option]]));
  const { values, positionals } = parseArgs({
    args,
    options: { ...known, help: { type: 'boolean', short: 'h' } },
    allowPositionals: true,
  });
  if (values.help) return show(helpOf(name));
  const options = { list: [], json: false, addresses: false, complete: false, ...values };
  if (!options.list.length) throw new Error(`${name} needs --list, with a list's link or folder`);
  return command.run(positionals, options);
}

// Node's own status for a crash is 1, which here would mean "listed".
process.exitCode = await main(process.argv.slice(2)).catch((error) => {
  say(causeOf(error));
  return EXIT_ERROR;
});
