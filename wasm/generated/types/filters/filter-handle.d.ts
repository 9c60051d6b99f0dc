export class FilterHandle {
    /**
     * @param {Kind} kind
     * @param {Uint8Array} bytes
     */
    static fromBytes(kind: Kind, bytes: Uint8Array): FilterHandle;
    /**
     * @param {Kind} kind
     * @param {number} bytes about how large it will be
     * @param {(handle: FilterHandle) => number} make returns the result of a constructor's export
     */
    constructor(kind: Kind, bytes: number, make: (handle: FilterHandle) => number);
    kind: Kind;
    isShared: boolean;
    arena: Arena;
    core: import("../boundary/core.js").Core;
    exports: Record<string, (...args: number[]) => number>;
    add: (...args: number[]) => number;
    has: (...args: number[]) => number;
    scratch: number;
    address: number;
    /**
     * Calls an export with the filter and a key.
     * @param {Export} operation
     * @param {string | Uint8Array} key
     */
    call(operation: Export, key: string | Uint8Array): number;
    /**
     * @param {string | Uint8Array} key
     * @returns {number} its length at `core.input`
     */
    writeKey(key: string | Uint8Array): number;
    /** @param {number} count */
    readPositions(count: number): number[];
    /**
     * @param {Uint8Array} bytes
     * @param {(address: number, length: number) => number} use
     */
    withCopy(bytes: Uint8Array, use: (address: number, length: number) => number): number;
    /** @param {Export} serialize */
    toBytes(serialize?: Export): Uint8Array<ArrayBuffer>;
    /**
     * Throws if the status is an error.
     * @param {number} status
     * @returns {boolean} false when it says that the key is absent
     */
    check(status: number): boolean;
    #private;
}
/**
 * the prefix of its exports
 */
export type Kind = "bloom" | "counting" | "scalable";
export type Export = (...args: number[]) => number;
import { Arena } from './filter-arena.js';
