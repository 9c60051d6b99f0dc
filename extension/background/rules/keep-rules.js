// Ordinary Chromium: rules that the browser applies before a request leaves, even while the worker
// is stopped. They only lead to the warning page, where the usual check decides.

import { announce, onChange } from '../lists/protection.js';
import { session } from '../navigation/session.js';
import { onConfirmed } from '../navigation/verdicts.js';
import { writeNewestRules } from './newest-rules.js';
import { writeOwnRules, writePrivateRules } from './session-rules.js';

export function keepRules() {
  const isPrivate = chrome.extension.inIncognitoContext;
  const writeSessionRules = isPrivate ? writePrivateRules : writeOwnRules;
  onChange('session', () => write(writeSessionRules));
  onChange('coverage', () => {
    session.confirmed = [];
    session.released = [];
    return write(writeSessionRules);
  });
  if (isPrivate) return;
  onConfirmed((entry) => {
    if (session.confirmed.includes(entry)) return;
    session.confirmed.push(entry);
    announce('session');
  });
  onChange('coverage', () => write(writeNewestRules));
  onChange('health', () => write(writeNewestRules));
}

/** An install by policy holds requests, and so needs no rules. */
export const usesRules = async () =>
  !(await chrome.permissions.contains({ permissions: ['webRequestBlocking'] }));

/** @param {() => Promise<void>} writer */
async function write(writer) {
  if (await usesRules()) await navigator.locks.request(writer.name, writer);
}
