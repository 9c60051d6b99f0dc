// What the package needs from a browser or worker.

/** @param {string} text */
export function fromBase64(text) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/**
 * @param {string} label
 * @returns {string} its Punycode form; empty when it has none
 */
export function labelToAscii(label) {
  try {
    // The extra label keeps a number from being read as an address.
    return new URL(`http://${label}.a`).hostname.slice(0, -2);
  } catch {
    return '';
  }
}
