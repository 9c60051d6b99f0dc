export const NO_MATCH: 0;
export const INVALID: 2;
export const TOO_LONG: 3;
/** No match either, but the result has a target. */
export const WRAPPED: 5;
export function listedForm({ expression, anyCase }: Probe): string;
export class Sieve {
    /** @param {Uint8Array} bytes */
    static from(bytes: Uint8Array): Sieve;
    core: Core;
    /**
     * Room in the core for the filter, so that it can be read straight into place.
     * @param {number} length
     */
    reserve(length: number): Uint8Array<ArrayBuffer>;
    /**
     * @param {number} length how many of the reserved bytes, from the first, are the filter
     * @param {boolean} isVerified by its SHA-256, which spares the checksum
     */
    open(length: number, isVerified: boolean): void;
    /** A view, valid until the next call. */
    get bytes(): Uint8Array<ArrayBuffer>;
    get stageCount(): number;
    /** @param {string | URL} url */
    match(url: string | URL): number;
    /** @param {string | URL} url */
    mayMatch(url: string | URL): boolean;
    /** @param {Iterable<string | URL>} urls */
    matchMany(urls: Iterable<string | URL>): Uint8Array<ArrayBuffer>;
    /** @param {Iterable<string | URL>} urls */
    mayMatchMany(urls: Iterable<string | URL>): Uint8Array<ArrayBuffer>;
    /**
     * @param {string | URL} url
     * @param {boolean} withMisses else only the entries that need confirming, without their bits
     * @returns {{ probes: Probe[], verdict: 'clean' | 'invalid', target: string | undefined }}
     *   the verdict holds if no probe is confirmed; the target is where a wrapped URL leads
     */
    trace(url: string | URL, withMisses: boolean): {
        probes: Probe[];
        verdict: "clean" | "invalid";
        target: string | undefined;
    };
    #private;
}
export type Probe = import("./probes.js").Probe;
import { Core } from '../boundary/core.js';
