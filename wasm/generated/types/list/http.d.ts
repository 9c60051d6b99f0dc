/**
 * @param {URL} base
 * @param {HttpOptions} options
 * @param {Set<AbortController>} running
 * @returns {import('./source.js').Getter}
 */
export function overHttp(base: URL, options: HttpOptions, running: Set<AbortController>): import("./source.js").Getter;
export type Request = import("./source.js").Request;
export type HttpOptions = {
    timeoutMs: number;
    fetch?: typeof fetch;
};
