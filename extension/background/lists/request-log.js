// Every request of the extension goes through here, so that the user can see them all.

import { saveSession, session } from '../navigation/session.js';

const REQUESTS_KEPT = 500;

/**
 * @typedef {object} LoggedRequest
 * @property {number} at
 * @property {string} url
 * @property {string} [redirectedTo] where the answer came from, if from elsewhere
 * @property {number} [status] 0 when no answer came; missing while one is awaited
 * @property {number} [bytes]
 */

/** @param {string} url */
export function purposeOf(url) {
  const { pathname } = new URL(url);
  if (pathname.endsWith('/manifest.json')) return 'manifest';
  return /\.(index|bucket)$/.test(pathname) ? 'confirm' : 'update';
}

/**
 * The browser's cache never answers in the server's place. So the log holds exactly what was sent,
 * and the disk holds no bucket, which would hint at where the user has been.
 * @param {string} url
 * @param {RequestInit} [init]
 */
export async function loggedFetch(url, init) {
  /** @type {LoggedRequest} */
  const request = { at: Date.now(), url };
  session.requests = [request, ...session.requests].slice(0, REQUESTS_KEPT);
  const cache = purposeOf(url) === 'manifest' ? 'no-cache' : 'no-store';
  try {
    const response = await fetch(url, { ...init, cache });
    request.status = response.status;
    request.bytes = Number(response.headers.get('Content-Length')) || undefined;
    if (response.redirected) request.redirectedTo = response.url;
    return response;
  } finally {
    request.status ??= 0;
    saveSession();
  }
}
