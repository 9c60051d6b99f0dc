// The box that checks a link, with the package.
import { findUrls, open } from 'urlsieve';
import { answerFor, notice } from './answer.js';
import { byId } from './dom.js';

/**
 * People paste a link as they got it: defanged, in brackets, or with the message around it.
 * @param {import('urlsieve').List} list
 * @param {string} text
 * @returns {Promise<import('urlsieve').Result>}
 */
async function worstResult(list, text) {
  const whole = await list.check(text, { retry: true });
  const results = [whole, ...(await list.scan(text))];
  return (
    results.find(({ verdict }) => verdict === 'listed') ??
    results.find(({ verdict }) => verdict === 'unconfirmed') ??
    (findUrls(text).length ? { url: text, verdict: 'clean' } : whole)
  );
}

/**
 * @param {string} address the list's
 * @param {string} key
 */
export function startCheckBox(address, key) {
  if (!isSecureContext) {
    byId('insecure').hidden = false;
    return;
  }
  const input = /** @type {HTMLInputElement} */ (byId('url'));
  /** @type {ReturnType<typeof open> | undefined} */
  let opening;
  let latest = 0;

  /** @param {string} text */
  async function check(text) {
    try {
      const wasOpen = Boolean(opening);
      // The filter is megabytes, so only someone who checks a link fetches it.
      opening ??= open(address, { key, autoUpdate: false });
      const list = await opening;
      // An owner who was told "it is removed" tries again in the same page.
      if (wasOpen) await list.update();
      return answerFor(await worstResult(list, text));
    } catch (error) {
      opening = undefined;
      const cause = error instanceof Error ? error.message : String(error);
      return notice('unconfirmed', 'The link could not be checked.', `Try again later (${cause}).`);
    }
  }

  byId('check').addEventListener('submit', async (event) => {
    event.preventDefault();
    const turn = ++latest;
    byId('answer').replaceChildren('Checking…');
    const answer = await check(input.value.trim());
    if (turn === latest) byId('answer').replaceChildren(answer);
  });
  // An answer never stands under another link than its own.
  input.addEventListener('input', () => {
    latest++;
    byId('answer').replaceChildren();
  });
  input.disabled = false;
  byId('submit').removeAttribute('disabled');
}
