/** The size from which a filter has an instance to itself. */
export const LARGE_FILTER_BYTES: number;
export class Arena {
    /** @type {Arena | undefined} */
    static "__#private@#open": Arena | undefined;
    /** @param {number} bytes about how large the filter is */
    static for(bytes: number): Arena;
    core: Core;
    /**
     * Frees `address` when `owner` has been collected, unless the whole arena goes first.
     * @param {object} owner
     * @param {(address: number) => unknown} free
     * @param {number} address
     */
    adopt(owner: object, free: (address: number) => unknown, address: number): void;
    #private;
}
import { Core } from '../boundary/core.js';
