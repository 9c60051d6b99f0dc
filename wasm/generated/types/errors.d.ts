/**
 * The innermost cause, since `fetch` itself says only "fetch failed".
 * @param {unknown} error
 * @returns {string}
 */
export function causeOf(error: unknown): string;
/**
 * @param {unknown} error a ListError, or what else reading a list can throw, as when memory runs out
 * @returns {Failure}
 */
export function failureOf(error: unknown): Failure;
/**
 * - `link`: the link, key or folder given is not usable
 * - `network`: the list's host did not deliver
 * - `signature`: what came is not what the key signed for
 * - `format`: it is signed, but this release cannot read it
 * - `refused`: it is an older version, or another list
 * - `cache`: the cache cannot be read or written
 * @typedef {'link' | 'network' | 'signature' | 'format' | 'refused' | 'cache'} ListErrorCode
 */
/**
 * The cause within a code, for programs that word their own messages. It is the code itself where
 * there is no more to tell.
 * @typedef {ListErrorCode
 *   | 'noKey' | 'malformedKey'
 *   | 'unreachable' | 'timeout' | 'status' | 'webPage' | 'closed'
 *   | 'notAManifest' | 'wrongKey' | 'damaged'
 *   | 'newerFormat'
 *   | 'older' | 'otherList'} ListErrorReason
 */
/**
 * A ListError as plain data, which survives JSON and `postMessage`.
 * @typedef {{ code: ListErrorCode, reason: ListErrorReason, status?: number, message: string }} Failure
 */
export class ListError extends Error {
    /**
     * @param {ListErrorCode} code
     * @param {string} message
     * @param {{ cause?: unknown, reason?: ListErrorReason, status?: number, missing?: boolean }} [details]
     */
    constructor(code: ListErrorCode, message: string, details?: {
        cause?: unknown;
        reason?: ListErrorReason;
        status?: number;
        missing?: boolean;
    });
    code: ListErrorCode;
    reason: "link" | "network" | "signature" | "format" | "refused" | "cache" | "noKey" | "malformedKey" | "unreachable" | "timeout" | "status" | "webPage" | "closed" | "notAManifest" | "wrongKey" | "damaged" | "newerFormat" | "older" | "otherList";
    /** The HTTP status, where that is the reason. */
    status: number | undefined;
    /** The host answered that it has no such file. */
    missing: boolean;
    /**
     * The same error, with its place before the message.
     * @param {string} place
     */
    within(place: string): ListError;
    /** @returns {Failure} */
    toJSON(): Failure;
}
export function isMissingFile(error: unknown): boolean;
/**
 * - `link`: the link, key or folder given is not usable
 * - `network`: the list's host did not deliver
 * - `signature`: what came is not what the key signed for
 * - `format`: it is signed, but this release cannot read it
 * - `refused`: it is an older version, or another list
 * - `cache`: the cache cannot be read or written
 */
export type ListErrorCode = "link" | "network" | "signature" | "format" | "refused" | "cache";
/**
 * The cause within a code, for programs that word their own messages. It is the code itself where
 * there is no more to tell.
 */
export type ListErrorReason = ListErrorCode | "noKey" | "malformedKey" | "unreachable" | "timeout" | "status" | "webPage" | "closed" | "notAManifest" | "wrongKey" | "damaged" | "newerFormat" | "older" | "otherList";
/**
 * A ListError as plain data, which survives JSON and `postMessage`.
 */
export type Failure = {
    code: ListErrorCode;
    reason: ListErrorReason;
    status?: number;
    message: string;
};
