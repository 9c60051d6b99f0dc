// Builds pages from nodes and never from markup, so that whatever is shown stays text.

/**
 * @param {string} name in _locales
 * @param {(string | number)[]} values
 */
export const text = (name, ...values) => chrome.i18n.getMessage(name, values.map(String));

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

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
 * @param {HTMLElement} node
 * @param {Child[]} children
 */
export function fill(node, ...children) {
  node.replaceChildren(...children.flatMap((child) => child || []));
  return node;
}

/**
 * Shows a sentence, or hides its place when there is none.
 * @param {string} id
 * @param {Child[]} children
 */
export function say(id, ...children) {
  byId(id).hidden = !fill(byId(id), ...children).hasChildNodes();
}

/**
 * @param {string} label
 * @param {() => Promise<unknown>} action
 */
export function button(label, action) {
  const node = element('button', label);
  node.addEventListener('click', () => whileBusy(node, action));
  return node;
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
  document.documentElement.lang = text('language');
  for (const node of document.querySelectorAll('[data-text]')) {
    node.textContent = text(node.getAttribute('data-text') ?? '');
  }
}
