// Rows with a Remove button. A removed row keeps its place and offers Undo while the page is open.

import { button, byId, element, fill, text } from './dom.js';

/**
 * @typedef {object} Row
 * @property {string} key
 * @property {() => HTMLElement} draw
 * @property {string} [fixedBy] who set it, if it cannot be removed
 */

/**
 * @param {string} id of the list
 * @param {Record<'remove' | 'restore', (key: string) => Promise<unknown>>} actions
 * @returns {(rows: Row[]) => void} shows the rows that there now are
 */
export function removableRows(id, { remove, restore }) {
  /** @type {Map<string, Row>} */
  const shown = new Map();

  /**
   * @param {Row} row
   * @param {boolean} isRemoved
   */
  function controlOf({ key, fixedBy }, isRemoved) {
    if (fixedBy) return element('span.tag', text(`source_${fixedBy}`));
    if (isRemoved) return button('undoRemove', key, () => restore(key));
    return button('remove', key, () => remove(key));
  }

  return (rows) => {
    const present = new Set(rows.map(({ key }) => key));
    for (const row of rows) shown.set(row.key, row);
    for (const { key, fixedBy } of shown.values())
      if (fixedBy && !present.has(key)) shown.delete(key);
    const items = [...shown.values()].map((row) => {
      const isRemoved = !present.has(row.key);
      return element(
        'li',
        element(isRemoved ? 'del' : 'div', row.draw()),
        controlOf(row, isRemoved),
      );
    });
    // Remove and Undo take each other's place, and the keyboard stays there.
    const focusedRow = document.activeElement?.closest(`#${id} > li`);
    fill(byId(id), ...items);
    focusedRow?.querySelector('button')?.focus({ preventScroll: true });
  };
}
