// The WebAssembly boundary. The module is compiled once and each object gets its own instance, so
// the garbage collector frees an object's memory with it.

import { compiledModule } from '#module';
import { labelToAscii } from '#platform';

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export class Core {
  /** The functions of wasm/exports. @type {Record<string, (...args: number[]) => number>} */
  exports;
  /** Where `write` last put its bytes. */
  input = 0;
  /** The whole memory; replaced whenever it grows. */
  bytes = new Uint8Array();
  /** The same, for numbers. */
  view = new DataView(this.bytes.buffer);
  #inputBytes = new Uint8Array();
  #inputCapacity = 0;
  #memory;

  /**
   * @param {object} [module] the one for lists, unless given. Its type is not named, since Node's
   *   types lack WebAssembly.
   */
  constructor(module = compiledModule()) {
    const { exports } = new WebAssembly.Instance(module, {
      env: {
        emscripten_notify_memory_growth: () => this.#viewMemory(),
        label_to_ascii: this.#labelToAscii.bind(this),
      },
    });
    this.exports = /** @type {any} */ (exports);
    this.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    this.#viewMemory();
    this.exports._initialize();
    this.reserveInput(4096);
  }

  /**
   * @param {number} size
   * @returns {number} an address to give back with `exports.release`
   */
  allocate(size) {
    const address = size < 2 ** 31 ? this.exports.allocate(size) : 0;
    if (!address) throw new RangeError(`out of memory: cannot allocate ${size} bytes`);
    return address;
  }

  /**
   * @param {Uint8Array} bytes
   * @returns {number} the address of a copy
   */
  copyIn(bytes) {
    const address = this.allocate(bytes.length);
    this.bytes.set(bytes, address);
    return address;
  }

  /**
   * Makes the input area hold `size` bytes. Its contents are lost when it moves.
   * @param {number} size
   */
  reserveInput(size) {
    if (size <= this.#inputCapacity) return;
    const capacity = Math.max(size, this.#inputCapacity * 2);
    const address = this.allocate(capacity);
    this.exports.release(this.input);
    this.input = address;
    this.#inputCapacity = capacity;
    this.#viewMemory();
  }

  /**
   * Copies a string, as UTF-8, or bytes to `input`. Read `input` afterwards: it may move.
   * @param {string | Uint8Array} value
   * @returns {number} the length in bytes
   */
  write(value) {
    if (typeof value === 'string') {
      this.reserveInput(value.length * 3);
      return encoder.encodeInto(value, this.#inputBytes).written;
    }
    this.reserveInput(value.length);
    this.#inputBytes.set(value);
    return value.length;
  }

  /**
   * @param {number} address
   * @param {number} length
   */
  readText(address, length) {
    return decoder.decode(this.bytes.subarray(address, address + length));
  }

  /** @param {number} address of a NUL-terminated string */
  readCString(address) {
    return this.readText(address, this.bytes.indexOf(0, address) - address);
  }

  /** What the last call gave back besides its number. The view is valid until the next call. */
  output() {
    const address = this.outputAddress();
    return this.bytes.subarray(address, address + this.exports.output_length());
  }

  outputAddress() {
    const address = this.exports.output();
    if (!address) throw new RangeError('out of memory');
    return address;
  }

  outputText() {
    return decoder.decode(this.output());
  }

  #viewMemory() {
    this.bytes = new Uint8Array(this.#memory.buffer);
    this.view = new DataView(this.#memory.buffer);
    this.#inputBytes = this.bytes.subarray(this.input, this.input + this.#inputCapacity);
  }

  /**
   * The core's `idna_function`.
   * @param {number} label
   * @param {number} length
   * @param {number} out
   * @param {number} capacity
   */
  #labelToAscii(label, length, out, capacity) {
    const ascii = labelToAscii(this.readText(label, length));
    if (ascii.length > capacity) return 0;
    return encoder.encodeInto(ascii, this.bytes.subarray(out, out + capacity)).written;
  }
}
