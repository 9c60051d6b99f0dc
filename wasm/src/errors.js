/**
 * - `link`: the link, key or folder given is not usable
 * - `network`: the list's host did not deliver
 * - `signature`: what came is not what the key signed for
 * - `format`: it is signed, but this release cannot read it
 * - `refused`: it is an older version, or another list
 * @typedef {'link' | 'network' | 'signature' | 'format' | 'refused'} ListErrorCode
 */

export class ListError extends Error {
  name = 'ListError';

  /**
   * @param {ListErrorCode} code
   * @param {string} message
   * @param {{ cause?: unknown, missing?: boolean }} [details]
   */
  constructor(code, message, details = {}) {
    super(message, details);
    this.code = code;
    /** The host answered that it has no such file. */
    this.missing = details.missing ?? false;
  }
}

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
