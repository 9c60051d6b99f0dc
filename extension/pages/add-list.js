// The form that takes a list's link, on the first-run page and in the options.

import { ask } from './ask.js';
import { byId, onSubmit, say } from './dom.js';
import { failureText } from './wording.js';

/** @param {() => Promise<unknown>} onAdded */
export function setUpAddList(onAdded) {
  const field = /** @type {HTMLInputElement} */ (byId('link'));
  onSubmit('add-list', async () => {
    say('link-error');
    try {
      await ask('addList', field.value.trim());
      field.value = '';
      await onAdded();
    } catch (error) {
      say('link-error', failureText(/** @type {Error} */ (error)));
    }
  });
}
