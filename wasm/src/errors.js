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
  name = 'ListError';

  /**
   * @param {ListErrorCode} code
   * @param {string} message
   * @param {{ cause?: unknown, reason?: ListErrorReason, status?: number, missing?: boolean }} [details]
   */
  constructor(code, message, details = {}) {
    super(message, details);
    this.code = code;
    this.reason = details.reason ?? code;
    /** The HTTP status, where that is the reason. */
    this.status = details.status;
    /** The host answered that it has no such file. */
    this.missing = details.missing ?? false;
  }

  /**
   * The same error, with its place before the message.
   * @param {string} place
   */
  within(place) {
    const { code, message, cause, reason, status, missing } = this;
    return new ListError(code, `${place}: ${message}`, { cause, reason, status, missing });
  }

  /** @returns {Failure} */
  toJSON() {
    const { code, reason, status, message } = this;
    return status ? { code, reason, status, message } : { code, reason, message };
  }
}

/** @param {unknown} error */
export const isMissingFile = (error) => error instanceof ListError && error.missing;

/**
 * The innermost cause, since `fetch` itself says only "fetch failed".
 * @param {unknown} error
 * @returns {string}
 */
export function causeOf(error) {
  if (!(error instanceof Error)) return String(error);
  if (error instanceof ListError || !error.cause) return error.message;
  return causeOf(error.cause) || error.message;
}

/**
 * @param {unknown} error a ListError, or what else reading a list can throw, as when memory runs out
 * @returns {Failure}
 */
export function failureOf(error) {
  return (error instanceof ListError ? error : new ListError('format', causeOf(error))).toJSON();
}
