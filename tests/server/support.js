import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, writeFileSync } from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { scratch } from '../support/command.js';

export const LOOKUP_PATH = 'v4/threatMatches:find';

export const manyHosts = (count) => Array.from({ length: count }, (_, i) => `h${i}.example`);

/** The files of one folder of public/, as "folder/name". */
export const filesIn = (list, folder) =>
  readdirSync(join(list, 'public', folder)).map((name) => `${folder}/${name}`);

export const bucketPath = (bytes) =>
  `buckets/${createHash('sha256').update(bytes).digest('hex').slice(0, 32)}.bucket`;

export const lookupBody = (urls, fields) =>
  JSON.stringify({ threatInfo: { ...fields, threatEntries: urls.map((url) => ({ url })) } });

export const postLookup = (server, body) =>
  fetch(`${server.url}${LOOKUP_PATH}?key=ignored`, { method: 'POST', body });

export async function lookUp(server, urls, fields) {
  const response = await postLookup(server, lookupBody(urls, fields));
  if (!response.ok) throw new Error(await response.text());
  return (await response.json()).matches ?? [];
}

export const matchedUrls = async (...args) =>
  (await lookUp(...args)).map(({ threat }) => threat.url);

export async function metric(server, name) {
  const lines = (await (await fetch(`${server.url}metrics`)).text()).split('\n');
  return Number(lines.find((line) => line.startsWith(`urlsieve_${name} `))?.split(' ')[1]);
}

/** A bare connection that has sent `text`. `whenClosed` gives all that came back. */
export async function dial({ port }, text = '') {
  const socket = connect(port, '127.0.0.1');
  await once(socket, 'connect');
  let received = '';
  socket.setEncoding('latin1').on('data', (piece) => {
    received += piece;
  });
  // A reset is one of the ways in which a server hangs up.
  socket.on('error', () => socket.destroy());
  socket.write(text);
  const closed = new Promise((resolve) => socket.on('close', () => resolve(received)));
  return Object.assign(socket, { whenClosed: closed });
}

export const requestHead = (method, path, ...headers) =>
  [`${method} ${path} HTTP/1.1`, 'Host: list.test', ...headers, '', ''].join('\r\n');

export const statusOf = (reply) => Number(reply.split(' ')[1]);

/** Sends the path as written, where fetch would tidy it. */
export async function rawStatus(server, path, ...headers) {
  const socket = await dial(server, requestHead('GET', path, 'Connection: close', ...headers));
  return statusOf(await socket.whenClosed);
}

export async function eventually(condition) {
  for (let tries = 0; tries < 1200; tries++) {
    if (await condition()) return;
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  throw new Error(`still false: ${condition}`);
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  server.close();
  return port;
}

/**
 * Feeds on a loopback web server, and a `config` file that names them. Change `feeds[NAME]` to
 * other lines, to undefined for a 404, or to a promise of lines for a slow download.
 */
export async function startMirror(feeds, settings = '') {
  const mirror = { feeds, requests: 0, config: join(scratch(), 'feeds.ini') };
  const server = createHttpServer(async ({ url }, response) => {
    mirror.requests++;
    const lines = await feeds[url.slice(1)];
    response.writeHead(lines ? 200 : 404).end(lines && `${lines.join('\n')}\n`);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const section = (name) =>
    `[feed ${name}]\nlocation = http://127.0.0.1:${server.address().port}/${name}\ncategory = phishing\n`;
  writeFileSync(mirror.config, settings + Object.keys(feeds).map(section).join(''));
  return mirror;
}
