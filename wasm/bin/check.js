// urlsieve check
import { statSync } from 'node:fs';
import { causeOf } from '../src/errors.js';
import { meantUrl } from '../src/match/url.js';
import { batchesOfLines, decode } from './lines.js';
import { openLists } from './lists.js';
import { cell, EXIT_FINE, jsonLine, membersOf, print, printable, statusAfter } from './output.js';

const URL_MAX_BYTES = 2 * 1024 * 1024;
const SHOWN_OF_TOO_LONG = 200;
const BLANK = /^[\0- ]*$/;
const CONTROL = /[^ -\uffff]/;

/**
 * @typedef {import('../src/index.js').List} List
 * @typedef {import('../src/index.js').Result} Result
 */

/** @param {string} operand */
function refuseFile(operand) {
  let isFile = false;
  try {
    isFile = operand !== '-' && !statSync(operand).isDirectory();
  } catch {
    // Whatever names no file may be a URL.
  }
  if (!isFile) return;
  throw new Error(
    `${operand} is a file, and check takes URLs. \`urlsieve scan\` finds the links in a file, and - ` +
      `reads one URL a line from stdin. For a host of that name, write http://${operand}`,
  );
}

/** @param {Result[]} results of the readings of one text; the last holds if none tells more */
function mostTelling(results) {
  const first = (/** @type {string} */ wanted) => results.find(({ verdict }) => verdict === wanted);
  return first('listed') ?? first('unconfirmed') ?? results[results.length - 1];
}

/**
 * Checks each text as it stands and, where it is defanged, as it was meant.
 * @param {List} list
 * @param {string[]} texts
 */
async function checkWritten(list, texts) {
  const results = await list.checkMany(texts);
  for (const [i, text] of texts.entries()) {
    const meant = results[i].verdict === 'listed' ? undefined : meantUrl(text);
    if (meant !== undefined) results[i] = mostTelling([results[i], await list.check(meant)]);
  }
  return results;
}

const QUOTED = /^["'(<]/;

/** @param {string} field */
function withoutQuotes(field) {
  const text = field.trim();
  return QUOTED.test(text) ? text.slice(1).replace(/["')>]$/, '') : text;
}

/**
 * A browser drops a tab from a URL, but in a file it more often ends one. So a text is checked
 * whole and by field, each without the quotes around it.
 * @param {List} list
 * @param {string[]} texts
 */
async function checkLines(list, texts) {
  const results = await checkWritten(list, texts);
  for (const [i, text] of texts.entries()) {
    const isQuoted = results[i].verdict === 'clean' && QUOTED.test(text);
    if (results[i].verdict !== 'listed' && (isQuoted || CONTROL.test(text))) {
      const fields = await checkWritten(list, text.split(CONTROL).map(withoutQuotes));
      results[i] = mostTelling([results[i], ...fields, results[i]]);
    }
    const isTooLong = Buffer.byteLength(text) > URL_MAX_BYTES;
    results[i].url = isTooLong ? text.slice(0, SHOWN_OF_TOO_LONG) : text;
    if (results[i].verdict === 'invalid') {
      results[i].cause = isTooLong ? 'longer than 2 MiB' : 'not a web URL';
    }
  }
  return results;
}

/** @param {Result} result */
function rowOf({
  verdict,
  url,
  entry = '',
  category,
  feeds = [],
  since,
  widened,
  target,
  cause,
  list,
}) {
  const cells = [verdict, cell(url)];
  if (verdict === 'listed') {
    cells.push(cell(entry), `${category}`, feeds.map(cell).join(','), `${since}`);
    if (widened) cells.push('widened');
    if (target) cells.push(`target=${printable(target)}`);
  }
  if (cause) cells.push(cell(cause));
  if (list) cells.push(`list=${printable(list)}`);
  return `${cells.join('\t')}\n`;
}

async function* stdinInBatches() {
  try {
    for await (const lines of batchesOfLines(process.stdin)) {
      yield lines.filter((line) => !line.isContinuation).map(({ bytes }) => decode(bytes));
    }
  } catch (error) {
    throw new Error(`cannot read stdin: ${causeOf(error)}`);
  }
}

/** @type {import('./urlsieve.js').Command} */
export const check = {
  usage: '--list LINK [--json] [--complete] URL... | -',
  summary: 'Check URLs; - reads one a line from stdin',
  options: ['list', 'json', 'complete'],
  async run(operands, options) {
    if (!operands.length)
      throw new Error('check needs URLs or hosts, or - to read them from stdin');
    operands.forEach(refuseFile);
    const format = options.json
      ? (/** @type {Result} */ result) => jsonLine(membersOf(result))
      : rowOf;
    const { list, noteStaleness } = await openLists(options);
    let status = EXIT_FINE;
    for (const operand of operands) {
      const isStdin = operand === '-';
      for await (const texts of isStdin ? stdinInBatches() : [[operand]]) {
        noteStaleness();
        const results = await checkLines(list, texts);
        for (const { url, verdict } of results) {
          // An empty line is answered, so that a program which waits goes on, but it is no error.
          if (!(isStdin && BLANK.test(url))) status = statusAfter(status, verdict);
        }
        await print(results.map(format).join(''));
      }
    }
    return status;
  },
};
