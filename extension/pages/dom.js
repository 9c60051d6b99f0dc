// Builds pages from nodes and never from markup, so that whatever is shown stays text.

/** Of the messages, which are English when the browser's language has none. */
export const language = chrome.i18n.getMessage('language');
export const direction = language === 'ar' ? 'rtl' : 'ltr';

/**
 * Keeps the parts of an address in order within a right-to-left sentence.
 * @param {string | number} value
 */
const isolated = (value) => (direction === 'rtl' ? `\u2068${value}\u2069` : String(value));

/**
 * @param {string} name in _locales
 * @param {(string | number)[]} values
 */
export const text = (name, ...values) => chrome.i18n.getMessage(name, values.map(isolated));

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @typedef {Node | string | false | undefined} Child */

/**
 * @param {string} selector a tag and its classes, as in 'p.note'
 * @param {Child[]} children
 */
export function element(selector, ...children) {
  const [tag, ...classes] = selector.split('.');
  const node = document.createElement(tag);
  node.classList.add(...classes);
  return fill(node, ...children);
}

/**
 * Leaves in place whatever is already right, so that focus and selection outlive an update.
 * @param {HTMLElement} node
 * @param {Child[]} children
 */
export function fill(node, ...children) {
  const wanted = children.flatMap((child) => child || []).map(toNode);
  const shown = [...node.childNodes];
  for (const extra of shown.splice(wanted.length)) extra.remove();
  wanted.forEach((child, i) => {
    if (i >= shown.length) node.append(child);
    else if (!shown[i].cloneNode().isEqualNode(child.cloneNode())) shown[i].replaceWith(child);
    else if (child instanceof Element)
      fill(/** @type {HTMLElement} */ (shown[i]), ...child.childNodes);
  });
  return node;
}

/** @param {Node | string} child */
const toNode = (child) => (typeof child === 'string' ? new Text(child) : child);

/**
 * Shows a sentence, or hides its place when there is none.
 * @param {string} id
 * @param {Child[]} children
 */
export function say(id, ...children) {
  byId(id).hidden = !fill(byId(id), ...children).hasChildNodes();
}

/**
 * @param {string} name of its message
 * @param {string} subject what it acts on, by which `fill` and screen readers tell it from others
 * @param {() => Promise<unknown>} action
 */
export function button(name, subject, action) {
  const node = element(`button.${name}`, text(name));
  node.ariaDescription = subject;
  onClick(node, action);
  return node;
}

/**
 * The second half of a double click is ignored: another control may be under the pointer by then.
 * @param {HTMLElement} control
 * @param {() => Promise<unknown>} action
 */
export function onClick(control, action) {
  control.onclick = ({ detail }) => detail <= 1 && whileBusy(control, action);
}

/**
 * Runs one action at a time. `disabled` would do that too, but takes the keyboard's focus away.
 * @param {HTMLElement} control
 * @param {() => Promise<unknown>} action
 */
export async function whileBusy(control, action) {
  if (control.ariaBusy) return;
  control.ariaBusy = 'true';
  try {
    await action();
  } finally {
    control.ariaBusy = null;
  }
}

/**
 * @param {string} id of a form
 * @param {() => Promise<unknown>} action
 */
export function onSubmit(id, action) {
  byId(id).addEventListener('submit', (event) => {
    event.preventDefault();
    whileBusy(byId(id), action);
  });
}

/** Fills in each element that names a message in `data-text`. */
export function translatePage() {
  Object.assign(document.documentElement, { lang: language, dir: direction });
  for (const node of document.querySelectorAll('[data-text]')) {
    node.textContent = text(node.getAttribute('data-text') ?? '');
  }
}
