// A stream as lines, in constant memory. A line ends in LF, CRLF or CR.

// As in src/check/line_splitter.c: a longer line comes in pieces.
const LINE_MAX_BYTES = 6 * 1024 * 1024;
const OVERLAP_BYTES = 64 * 1024;
const BLOCK_BYTES = 64 * 1024;
const LINE_END = /\r\n?|\n/;
const BYTE_ORDER_MARK = '\xef\xbb\xbf';
// With its mark, or with the NUL beside each ASCII character.
const UTF_16 = /^(\xff\xfe|\xfe\xff|[^\0]\0[^\0]\0)/;

/**
 * @typedef {object} Line
 * @property {string} bytes one in each character, since mail says its own encoding
 * @property {number} number from 1
 * @property {boolean} isContinuation a further piece of a very long line
 */

/** @param {string} bytes */
export const decode = (bytes) =>
  /[\x80-\xff]/.test(bytes) ? Buffer.from(bytes, 'latin1').toString() : bytes;

class LineSplitter {
  #pending = '';
  #number = 1;
  #hasGivenPiece = false;
  #isAfterReturn = false;

  /**
   * @param {string} block
   * @returns {Line[]} those that end in it
   */
  take(block) {
    const parts = block.slice(this.#isAfterReturn && block[0] === '\n' ? 1 : 0).split(LINE_END);
    this.#isAfterReturn = block.endsWith('\r');
    const lines = [];
    for (const [i, part] of parts.entries()) {
      this.#pending += part;
      while (this.#pending.length > LINE_MAX_BYTES) lines.push(this.#takePiece());
      if (i < parts.length - 1) lines.push(this.#endLine());
    }
    return lines;
  }

  finish() {
    return this.#pending ? [this.#endLine()] : [];
  }

  /** @param {string} bytes */
  #lineOf(bytes) {
    return {
      // Files that were joined have a mark at each seam.
      bytes: bytes.startsWith(BYTE_ORDER_MARK) ? bytes.slice(BYTE_ORDER_MARK.length) : bytes,
      number: this.#number,
      isContinuation: this.#hasGivenPiece,
    };
  }

  #endLine() {
    const line = this.#lineOf(this.#pending);
    this.#pending = '';
    this.#number++;
    this.#hasGivenPiece = false;
    return line;
  }

  /** Cuts between words where it can. Otherwise the next piece repeats the end of this one. */
  #takePiece() {
    const pending = this.#pending;
    const gap = Math.max(...[' ', '"'].map((mark) => pending.lastIndexOf(mark, LINE_MAX_BYTES)));
    const isBetweenWords = gap > LINE_MAX_BYTES / 2;
    const piece = this.#lineOf(pending.slice(0, isBetweenWords ? gap : LINE_MAX_BYTES));
    this.#pending = pending.slice(isBetweenWords ? gap : LINE_MAX_BYTES - OVERLAP_BYTES);
    this.#hasGivenPiece = true;
    return piece;
  }
}

/** @param {Buffer} bytes such as an attachment, which may be anything and so is never refused */
export function* batchesIn(bytes) {
  const splitter = new LineSplitter();
  for (let start = 0; start < bytes.length; start += BLOCK_BYTES) {
    yield splitter.take(bytes.toString('latin1', start, start + BLOCK_BYTES));
  }
  yield splitter.finish();
}

/**
 * Yields after each read, so that a pipe is followed.
 * @param {AsyncIterable<Buffer>} blocks
 */
export async function* batchesOfLines(blocks) {
  const splitter = new LineSplitter();
  let isFirst = true;
  for await (const block of blocks) {
    const bytes = block.toString('latin1');
    if (isFirst && UTF_16.test(bytes)) {
      throw new Error('it is UTF-16; convert it first, as with `iconv -f UTF-16`');
    }
    isFirst = false;
    yield splitter.take(bytes);
  }
  yield splitter.finish();
}
