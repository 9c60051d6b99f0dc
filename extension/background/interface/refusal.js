/**
 * Ends a command with a sentence for the reader.
 * @param {boolean} condition
 * @param {string} messageName
 */
export function refuseIf(condition, messageName) {
  if (condition) throw new Error(chrome.i18n.getMessage(messageName));
}
