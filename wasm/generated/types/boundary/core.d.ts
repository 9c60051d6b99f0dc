export class Core {
    /**
     * @param {object} [module] the one for lists, unless given. Its type is not named, since Node's
     *   types lack WebAssembly.
     */
    constructor(module?: object);
    /** The functions of wasm/exports. @type {Record<string, (...args: number[]) => number>} */
    exports: Record<string, (...args: number[]) => number>;
    /** Where `write` last put its bytes. */
    input: number;
    /** The whole memory; replaced whenever it grows. */
    bytes: Uint8Array<ArrayBuffer>;
    /** The same, for numbers. */
    view: DataView<ArrayBuffer>;
    /**
     * @param {number} size
     * @returns {number} an address to give back with `exports.release`
     */
    allocate(size: number): number;
    /**
     * @param {Uint8Array} bytes
     * @returns {number} the address of a copy
     */
    copyIn(bytes: Uint8Array): number;
    /**
     * Makes the input area hold `size` bytes. Its contents are lost when it moves.
     * @param {number} size
     */
    reserveInput(size: number): void;
    /**
     * Copies a string, as UTF-8, or bytes to `input`. Read `input` afterwards: it may move.
     * @param {string | Uint8Array} value
     * @returns {number} the length in bytes
     */
    write(value: string | Uint8Array): number;
    /**
     * @param {number} address
     * @param {number} length
     */
    readText(address: number, length: number): string;
    /** @param {number} address of a NUL-terminated string */
    readCString(address: number): string;
    /** What the last call gave back besides its number. The view is valid until the next call. */
    output(): Uint8Array<ArrayBuffer>;
    outputAddress(): number;
    outputText(): string;
    #private;
}
