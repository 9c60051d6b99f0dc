/**
 * The innermost cause, since `fetch` itself says only "fetch failed".
 * @param {unknown} error
 * @returns {string}
 */
export function causeOf(error: unknown): string;
/**
 * - `link`: the link, key or folder given is not usable
 * - `network`: the list's host did not deliver
 * - `signature`: what came is not what the key signed for
 * - `format`: it is signed, but this release cannot read it
 * - `refused`: it is an older version, or another list
 * @typedef {'link' | 'network' | 'signature' | 'format' | 'refused'} ListErrorCode
 */
export class ListError extends Error {
    /**
     * @param {ListErrorCode} code
     * @param {string} message
     * @param {{ cause?: unknown, missing?: boolean }} [details]
     */
    constructor(code: ListErrorCode, message: string, details?: {
        cause?: unknown;
        missing?: boolean;
    });
    code: ListErrorCode;
    /** The host answered that it has no such file. */
    missing: boolean;
}
/**
 * - `link`: the link, key or folder given is not usable
 * - `network`: the list's host did not deliver
 * - `signature`: what came is not what the key signed for
 * - `format`: it is signed, but this release cannot read it
 * - `refused`: it is an older version, or another list
 */
export type ListErrorCode = "link" | "network" | "signature" | "format" | "refused";
