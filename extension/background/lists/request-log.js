// Every request of the extension goes through here, so that the user can see them all.

import { saveSession, session } from '../navigation/session.js';

const REQUESTS_KEPT = 500;

/** @typedef {{ at: number, url: string, status?: number, bytes?: number }} LoggedRequest */

/**
 * @param {RequestInfo | URL} url
 * @param {RequestInit} [init]
 */
export async function loggedFetch(url, init) {
  /** @type {LoggedRequest} */
  const request = { at: Date.now(), url: String(url) };
  session.requests = [request, ...session.requests].slice(0, REQUESTS_KEPT);
  try {
    const response = await fetch(url, init);
    request.status = response.status;
    request.bytes = Number(response.headers.get('Content-Length')) || undefined;
    return response;
  } finally {
    saveSession();
  }
}
