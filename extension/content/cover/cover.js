// The cover's conduct: it keeps input from the page, stays on top, and does as the background says.

import { CoverView } from './view.js';

/**
 * @typedef {import('../../background/navigation/covers.js').ContentMessage} ContentMessage
 * @typedef {import('../../background/navigation/covers.js').CoverAnswer} CoverAnswer
 */

const GUARD_MS = 100;
// A harmless page may open a dialog or two of its own, such as one about cookies.
const OVERLAYS_FORGIVEN = 3;
const OVERLAYS_FORGOTTEN_MS = 3000;

const KEY_EVENTS = ['keydown', 'keypress', 'keyup'];
const POINTER_EVENTS = [
  'pointerdown',
  'pointerup',
  'mousedown',
  'mouseup',
  'touchstart',
  'touchend',
];
const ACTING_EVENTS = ['click', 'auxclick', 'beforeinput', 'paste', 'drop'];

export class Cover {
  #view = new CoverView((wish) => this.ask(wish));
  #lifted = new AbortController();
  #guard = setInterval(() => this.#keepUp(), GUARD_MS);
  /** When it was found overlaid, lately. @type {number[]} */
  #overlaidAt = [];
  #isBroken = false;

  constructor() {
    const { signal } = this.#lifted;
    for (const type of [...KEY_EVENTS, ...POINTER_EVENTS, ...ACTING_EVENTS]) {
      window.addEventListener(type, (event) => this.#intercept(event), { capture: true, signal });
    }
    // Each is a moment at which the verdict may have changed.
    window.addEventListener('online', () => this.ask('verdict'), { signal });
    document.addEventListener('visibilitychange', () => document.hidden || this.ask('verdict'), {
      signal,
    });
    chrome.runtime.onMessage.addListener(this.#onMessage);
    this.#view.raise();
  }

  get isUp() {
    return !this.#lifted.signal.aborted;
  }

  /** @param {ContentMessage} wish */
  async ask(wish) {
    /** @type {CoverAnswer | undefined} */
    const answer = await chrome.runtime.sendMessage({ fromContent: wish }).catch(() => undefined);
    if (answer?.state === 'clear') this.#lift();
    else if (answer?.state === 'unconfirmed') this.#view.showUnconfirmed(answer);
    // The background was stopped before it answered.
    else if (!answer) this.#view.showUnconfirmed({ mayGoOn: false });
  }

  /** @param {unknown} message */
  #onMessage = (message) => {
    if (message === 'askAgain') this.ask('verdict');
  };

  /** @param {Event} event */
  #intercept(event) {
    const isOnCover = event.target === this.#view.host;
    if (!event.isTrusted) {
      if (isOnCover) this.#reportBroken();
      return;
    }
    if (isOnCover && event.type === 'click') return;
    event.stopImmediatePropagation();
    if (ACTING_EVENTS.includes(event.type)) event.preventDefault();
  }

  #keepUp() {
    // The extension was switched off or replaced, and nobody is left to answer.
    if (!chrome.runtime?.id) return this.#lift();
    if (document.hidden) return;
    const isRemoved = this.#view.isRemoved;
    if (!isRemoved && this.#view.isOnTop) return;
    const now = Date.now();
    this.#overlaidAt = [...this.#overlaidAt, now].filter((at) => now - at < OVERLAYS_FORGOTTEN_MS);
    if (isRemoved || this.#overlaidAt.length > OVERLAYS_FORGIVEN) this.#reportBroken();
    this.#view.raise();
  }

  #reportBroken() {
    if (!this.#isBroken) this.ask('coverBroken');
    this.#isBroken = true;
  }

  #lift() {
    clearInterval(this.#guard);
    this.#lifted.abort();
    this.#view.remove();
    chrome.runtime?.onMessage.removeListener(this.#onMessage);
  }
}
