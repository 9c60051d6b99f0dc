// urlsieve scan
import { createReadStream, statSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { causeOf } from '../src/errors.js';
import { batchesIn, batchesOfLines, decode } from './lines.js';
import { openLists } from './lists.js';
import { Mailbox, partsOf } from './mail.js';
import {
  cell,
  EXIT_FINE,
  jsonLine,
  membersOf,
  OutputError,
  print,
  say,
  statusAfter,
} from './output.js';
import { Progress } from './progress.js';
import { unpacked } from './unpack.js';

const LINE_SHOWN = 4096;

/** @typedef {import('./lines.js').Line} Line */

/**
 * Of a very long line, its part around `at`.
 * @param {string} line
 * @param {number} at
 */
function excerptOf(line, at) {
  if (line.length <= LINE_SHOWN) return line;
  const start = Math.max(at - LINE_SHOWN / 4, 0);
  const end = start + LINE_SHOWN;
  return `${start ? '...' : ''}${line.slice(start, end)}${end < line.length ? '...' : ''}`;
}

/** @param {unknown} error */
function describe(error) {
  const { errno = 0, syscall } = /** @type {NodeJS.ErrnoException} */ (error);
  return (syscall && getSystemErrorMap().get(errno)?.[1]) || causeOf(error);
}

class Scanner {
  status = EXIT_FINE;
  #list;
  #options;
  #path = '';
  #progress = new Progress();
  /** What the current line has been reported for. @type {Set<string>} */
  #reported = new Set();

  /**
   * @param {import('../src/index.js').List} list
   * @param {import('./urlsieve.js').Options} options
   */
  constructor(list, options) {
    this.#list = list;
    this.#options = options;
  }

  /**
   * A file that cannot be read is reported, and the others are still scanned.
   * @param {string} path
   * @param {() => void} beforeBatch
   */
  async scanFile(path, beforeBatch) {
    this.#path = path;
    try {
      /** @type {Mailbox | undefined} */
      let mailbox;
      for await (const lines of batchesOfLines(unpacked(this.#open(path)))) {
        beforeBatch();
        const [first] = lines;
        if (first?.number === 1 && !first.isContinuation) mailbox = Mailbox.of(path, first.bytes);
        if (mailbox) await this.#scanMessages(mailbox.take(lines));
        else await this.#scanLines(lines);
      }
      await this.#scanMessages(mailbox?.finish() ?? []);
    } catch (error) {
      if (error instanceof OutputError) throw error;
      this.#complain(describe(error));
    } finally {
      this.#progress.clear();
    }
  }

  /** @param {string} path */
  #open(path) {
    if (path === '-') return process.stdin;
    const file = statSync(path);
    if (file.isDirectory()) throw new Error('it is a folder; name the files in it');
    return this.#progress.follow(createReadStream(path), path, file.size);
  }

  /** @param {import('./mail.js').Message[]} messages */
  async #scanMessages(messages) {
    for (const { bytes, number } of messages) {
      const parts = await partsOf(bytes).catch((error) => {
        this.#complain(`the message at line ${number} was not decoded: ${causeOf(error)}`);
        return [bytes];
      });
      for (const part of parts) {
        for (const lines of batchesIn(part)) {
          await this.#scanLines(lines.map((line) => ({ ...line, number })));
        }
      }
    }
  }

  /** @param {Line[]} lines */
  async #scanLines(lines) {
    const texts = lines.map(({ bytes }) => decode(bytes));
    const options = { addresses: this.#options.addresses };
    const found = await Promise.all(texts.map((text) => this.#list.scan(text, options)));
    let rows = '';
    for (const [i, { number, isContinuation }] of lines.entries()) {
      if (!isContinuation && this.#reported.size) this.#reported.clear();
      for (const result of found[i]) {
        const subject = result.entry ?? result.url;
        if (this.#reported.has(subject)) continue;
        this.#reported.add(subject);
        this.status = statusAfter(this.status, result.verdict);
        rows += this.#rowOf(result, number, excerptOf(texts[i], result.start));
      }
    }
    if (rows) this.#progress.clear();
    await print(rows);
  }

  /**
   * @param {import('../src/index.js').Result} result
   * @param {number} line
   * @param {string} text
   */
  #rowOf(result, line, text) {
    const file = this.#path;
    if (this.#options.json) return jsonLine({ file, line, ...membersOf(result), text });
    // The name "-" is no formula.
    const name = file === '-' ? file : cell(file);
    return `${name}\t${line}\t${result.verdict}\t${cell(result.entry ?? result.url)}\t${cell(text)}\n`;
  }

  /** @param {string} cause */
  #complain(cause) {
    this.#progress.clear();
    say(`${this.#path}: ${cause}`);
    this.status = statusAfter(this.status, 'unconfirmed');
  }
}

/** @type {import('./urlsieve.js').Command} */
export const scan = {
  usage: '--list LINK [--addresses] [--json] [--complete] FILE... | -',
  summary: 'Find listed links in text, logs and mail',
  options: ['list', 'addresses', 'json', 'complete'],
  async run(paths, options) {
    if (!paths.length) throw new Error('scan needs files, or - to read stdin');
    const { list, noteStaleness } = await openLists(options);
    const scanner = new Scanner(list, options);
    for (const path of paths) await scanner.scanFile(path, noteStaleness);
    return scanner.status;
  },
};
