// Calls the background's commands.

/** @typedef {typeof import('../background/interface/commands.js').commands} Commands */
/**
 * @template {keyof Commands} Name
 * @typedef {Awaited<ReturnType<Commands[Name]>>} Answer
 */

/**
 * @template {keyof Commands} Name
 * @param {Name} name
 * @param {Parameters<Commands[Name]>} args
 * @returns {Promise<Answer<Name>>}
 */
export async function ask(name, ...args) {
  const { value, failure } = await chrome.runtime.sendMessage({ name, args });
  if (failure) throw Object.assign(new Error(failure.message), { code: failure.code });
  return value;
}
