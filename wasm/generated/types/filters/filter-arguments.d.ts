/**
 * @param {string} name
 * @param {string} expected
 * @param {unknown} value
 */
export function wrongType(name: string, expected: string, value: unknown): TypeError;
/**
 * @param {string} name
 * @param {unknown} value
 * @param {number} [limit]
 */
export function wholeNumber(name: string, value: unknown, limit?: number): number;
/**
 * @param {string} name
 * @param {unknown} value
 */
export function positiveNumber(name: string, value: unknown): number;
/**
 * Unlike `instanceof`, this accepts bytes from another realm, such as a frame or a test runner.
 * @param {any} value
 * @returns {value is Uint8Array}
 */
export function isBytes(value: any): value is Uint8Array;
/**
 * Refuses a misspelt option, which would otherwise give a filter that errs more than was meant.
 * @param {unknown} options
 * @param {string[]} names
 * @returns {Record<string, unknown>}
 */
export function onlyOptions(options: unknown, names: string[]): Record<string, unknown>;
