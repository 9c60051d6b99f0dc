// The toolbar icon: whether the lists are in order.

import { onChange, ready, subscriptions } from '../lists/protection.js';

const ICONS = { on: 'on', stale: 'stale', partial: 'stale', noList: 'off', noAccess: 'off' };

/** @returns {Promise<keyof ICONS>} */
export async function health() {
  await ready;
  // Both browsers let the user take site access away.
  const origins = chrome.runtime.getManifest().host_permissions;
  if (!(await chrome.permissions.contains({ origins }))) return 'noAccess';
  if (!subscriptions.some(({ list }) => list)) return 'noList';
  if (subscriptions.some(({ list }) => !list)) return 'partial';
  return subscriptions.some(({ list }) => list?.info.stale) ? 'stale' : 'on';
}

export function keepToolbar() {
  onChange('coverage', showHealth);
  onChange('health', showHealth);
  chrome.permissions.onAdded.addListener(showHealth);
  chrome.permissions.onRemoved.addListener(showHealth);
}

async function showHealth() {
  const state = await health();
  const icon = `/icons/${ICONS[state]}`;
  await chrome.action.setIcon({ path: { 16: `${icon}-16.png`, 32: `${icon}-32.png` } });
  await chrome.action.setTitle({ title: `urlsieve: ${chrome.i18n.getMessage(`health_${state}`)}` });
}
