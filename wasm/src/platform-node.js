// What the package needs from Node.js.
export { labelToAscii } from './platform-web.js';

/** @param {string} text */
export function fromBase64(text) {
  return Buffer.from(text, 'base64');
}
