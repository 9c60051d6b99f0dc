// Printing. Text from files, URLs and lists can steer neither a terminal nor a spreadsheet.

export const EXIT_FINE = 0;
export const EXIT_LISTED = 1;
export const EXIT_ERROR = 2;

const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;
const FORMULA_START = /^[=+\-@"]/;

/** @typedef {import('../src/index.js').Result} Result */

/** @param {string} character */
const percentEscape = (character) =>
  Buffer.from(character).toString('hex').toUpperCase().replace(/../g, '%$&');

/** @param {string} character */
const unicodeEscape = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** @param {string} text */
export const printable = (text) => text.replace(UNPRINTABLE, percentEscape);

/** @param {string} text */
export const cell = (text) => printable(text).replace(FORMULA_START, percentEscape);

/** @param {object} value */
export const jsonLine = (value) => `${JSON.stringify(value).replace(UNPRINTABLE, unicodeEscape)}\n`;

/**
 * A result's members, in the native command's order.
 * @param {Result} result
 */
export function membersOf(result) {
  const { url, verdict, entry, category, feeds, since, widened, target, list } = result;
  const cause = verdict === 'unconfirmed' ? result.cause : undefined;
  return { url, verdict, entry, category, feeds, since, widened, cause, target, list };
}

/**
 * @param {number} status so far
 * @param {Result['verdict']} verdict
 */
export function statusAfter(status, verdict) {
  if (verdict === 'listed' || status === EXIT_LISTED) return EXIT_LISTED;
  return verdict === 'clean' ? status : EXIT_ERROR;
}

/** @param {string} message */
export function say(message) {
  process.stderr.write(`urlsieve: ${printable(message)}\n`);
}

export class OutputError extends Error {}

// `print` reports it.
process.stdout.on('error', () => {});

/**
 * Resolves when the text has been taken, so that a slow reader holds back the input.
 * @param {string} text
 * @returns {Promise<void>}
 */
export async function print(text) {
  if (!text) return;
  const error = await new Promise((resolve) => process.stdout.write(text, resolve));
  if (error) throw new OutputError(`cannot write the output: ${error.message}`);
}
