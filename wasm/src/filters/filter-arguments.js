// Checks that arguments are of a kind that can be handed to the core, which checks their ranges.

/** @param {unknown} value */
function describe(value) {
  if (typeof value === 'number' || value === undefined || value === null) return String(value);
  return typeof value === 'object' ? 'an object' : `a ${typeof value}`;
}

/**
 * @param {string} name
 * @param {string} expected
 * @param {unknown} value
 */
export function wrongType(name, expected, value) {
  return new TypeError(`${name} must be ${expected}, not ${describe(value)}`);
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {number} [limit]
 */
export function wholeNumber(name, value, limit = Number.MAX_SAFE_INTEGER) {
  if (typeof value !== 'number') throw wrongType(name, 'a number', value);
  if (Number.isInteger(value) && value >= 0 && value <= limit) return value;
  throw new RangeError(`${name} must be a whole number from 0 to ${limit}, not ${value}`);
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function positiveNumber(name, value) {
  if (typeof value !== 'number') throw wrongType(name, 'a number', value);
  if (value > 0) return value;
  throw new RangeError(`${name} must be above 0, not ${value}`);
}

/**
 * Unlike `instanceof`, this accepts bytes from another realm, such as a frame or a test runner.
 * @param {any} value
 * @returns {value is Uint8Array}
 */
export function isBytes(value) {
  return ArrayBuffer.isView(value) && Reflect.get(value, Symbol.toStringTag) === 'Uint8Array';
}

/**
 * Refuses a misspelt option, which would otherwise give a filter that errs more than was meant.
 * @param {unknown} options
 * @param {string[]} names
 * @returns {Record<string, unknown>}
 */
export function onlyOptions(options, names) {
  const expected = `{ ${names.join(', ')} }`;
  if (typeof options !== 'object' || !options) throw wrongType('the options', expected, options);
  const stray = Object.keys(options).find((name) => !names.includes(name));
  if (stray) throw new TypeError(`unexpected option ${stray}: the options are ${expected}`);
  return /** @type {Record<string, unknown>} */ (options);
}
