// How far a long file has been read, on a terminal.
import { printable } from './output.js';

// A smaller file takes only a moment, even packed.
const QUIET_BYTES = 4 * 1024 * 1024;
const CLEAR_LINE = '\r\x1b[K';

export class Progress {
  #shown = '';

  /**
   * @param {AsyncIterable<Buffer>} blocks
   * @param {string} name
   * @param {number} size
   */
  async *follow(blocks, name, size) {
    let done = 0;
    for await (const block of blocks) {
      done += block.length;
      if (process.stderr.isTTY && size > QUIET_BYTES) {
        this.#show(`${printable(name)}: ${Math.floor((100 * done) / size)}%`);
      }
      yield block;
    }
  }

  clear() {
    this.#show('');
  }

  /** @param {string} text */
  #show(text) {
    if (text !== this.#shown) process.stderr.write(CLEAR_LINE + text);
    this.#shown = text;
  }
}
