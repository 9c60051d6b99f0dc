// Adding a list: by its pasted link, or from a tab that shows its page.

import { ask } from './ask.js';
import { button, byId, element, field, onSubmit, say, text } from './dom.js';
import { failureNotice } from './wording.js';

/**
 * @param {string} link
 * @returns {Promise<boolean>} whether it was added; if not, the page says why
 */
export async function addList(link) {
  say('link-error');
  try {
    await ask('addList', link);
    return true;
  } catch (error) {
    say('link-error', failureNotice(/** @type {Error} */ (error)));
    return false;
  }
}

export function setUpLinkForm() {
  byId('link').oninput = () => say('link-error');
  onSubmit('add-list', async () => {
    if (await addList(field('link').value)) field('link').value = '';
  });
}

/** @param {chrome.tabs.QueryInfo} tabs those to look in */
export async function showOffers(tabs) {
  const offers = (await ask('offeredLists', tabs)).map((link) =>
    element(
      'div',
      element('p', text('offerFound', new URL(link).host)),
      button('offerOpen', link, () => chrome.tabs.create({ url: `/pages/offer.html#${link}` })),
    ),
  );
  say('offers', ...offers);
}
