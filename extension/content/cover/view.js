// The cover's looks. It is a modal dialog, which makes the rest of the page inert, in a closed
// shadow root, which the page's scripts and styles cannot reach.

import { direction, language, onClick, text } from '../../pages/dom.js';
import { delayAfterOpening } from '../../pages/way-back.js';
import { failureText } from '../../pages/wording.js';
import { STYLE } from './style.js';

/**
 * The page may be XML, where `createElement` makes no HTML.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {(Node | string)[]} children
 */
function element(tag, ...children) {
  const node = document.createElementNS('http://www.w3.org/1999/xhtml', tag);
  node.append(...children);
  return /** @type {HTMLElementTagNameMap[Tag]} */ (node);
}

const isTopFrame = window === window.top;

export class CoverView {
  host = element('div');
  #content = element('main', element('h1', text('title_checking')));
  #dialog = element('dialog', this.#content);
  #cause = element('small');
  #onWish;
  #wasRaised = false;
  #isOverlaid = false;
  // Only Chromium can tell that something is drawn over an element.
  #overlayWatcher = new IntersectionObserver(
    (entries) => {
      this.#isOverlaid = /** @type {any} */ (entries.at(-1)).isVisible === false;
    },
    /** @type {IntersectionObserverInit} */ ({ trackVisibility: true, delay: 100 }),
  );

  /** @param {(wish: 'retry' | 'goOn' | 'backToSafety') => Promise<void>} onWish */
  constructor(onWish) {
    this.#onWish = onWish;
    this.#dialog.lang = language;
    this.#dialog.dir = direction;
    this.#dialog.className = 'checking';
    this.#dialog.ariaLabel = 'urlsieve';
    this.#dialog.setAttribute('closedby', 'none');
    this.#content.ariaLive = 'assertive';
    this.host.attachShadow({ mode: 'closed' }).append(element('style', STYLE), this.#dialog);
  }

  get isRemoved() {
    return this.#wasRaised && !this.host.isConnected;
  }

  get isOnTop() {
    // Nothing of the page has arrived yet.
    if (!document.documentElement) return true;
    // A frame that is not displayed has nothing at any point.
    const atCentre = document.elementFromPoint(innerWidth / 2, innerHeight / 2) ?? this.host;
    return this.#dialog.matches(':modal') && atCentre === this.host && !this.#isOverlaid;
  }

  /** Puts it above all that the page has opened so far. */
  raise() {
    if (!document.documentElement) return;
    if (!this.host.isConnected) document.documentElement.append(this.host);
    this.#wasRaised = true;
    this.#dialog.close();
    // An inert dialog takes no focus, which a frame must leave with the page around it.
    this.#dialog.inert = !isTopFrame && !document.hasFocus();
    this.#dialog.showModal();
    this.#dialog.inert = false;
    this.#isOverlaid = false;
    this.#overlayWatcher.disconnect();
    // The page around a frame may well draw over it.
    if (isTopFrame) this.#overlayWatcher.observe(this.#dialog);
  }

  /** @param {import('../../background/navigation/covers.js').Doubt} doubt */
  showUnconfirmed({ cause = '', failure, mayGoOn }) {
    this.#cause.textContent = failure ? failureText(failure) : cause;
    this.#dialog.toggleAttribute('data-may-go-on', mayGoOn);
    if (this.#dialog.className === 'unconfirmed') return;
    this.#dialog.className = 'unconfirmed';
    const back = isTopFrame ? [this.#button('backToSafety')] : [];
    this.#content.replaceChildren(
      element('h1', text('title_unconfirmed')),
      element('p', text('coverAdvice')),
      element('nav', ...back, this.#button('retry')),
      this.#cause,
      this.#wayOn(),
      element('footer', text('warningFooter')),
    );
  }

  remove() {
    this.#overlayWatcher.disconnect();
    // Closing gives the focus back to where it was.
    this.#dialog.close();
    this.host.remove();
    if (isTopFrame && document.activeElement === document.body) {
      /** @type {HTMLElement | null} */ (document.querySelector('[autofocus]'))?.focus();
    }
  }

  #wayOn() {
    const goOn = this.#button('goOn');
    const summary = element('summary', text('goOnFirstStep'));
    const details = element('details', summary, element('p', text('goOnAdvice')), goOn);
    delayAfterOpening(details, goOn);
    return details;
  }

  /** @param {'retry' | 'goOn' | 'backToSafety'} wish */
  #button(wish) {
    const button = element('button', text(wish));
    button.className = wish;
    onClick(button, async () => this.#isOverlaid || this.#onWish(wish));
    return button;
  }
}
