// A list's public/ folder on a plain web server that records its traffic.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { listInfo } from './command.js';

/**
 * `requests` holds { path, headers, status, bytes }. Set `intercept(request, response)` to answer
 * in the server's place by returning true, and `list` to serve another folder.
 */
export async function serveStatic(list) {
  const site = { list, requests: [], intercept: undefined };
  const server = createServer(async (request, response) => {
    const record = { path: request.url, headers: request.headers, status: 0, bytes: 0 };
    site.requests.push(record);
    response.setHeader('Access-Control-Allow-Origin', '*');
    if (await site.intercept?.(request, response)) return;
    const { pathname } = new URL(request.url, 'http://list.test');
    const body = await readFile(join(site.list, 'public', pathname)).catch(() => undefined);
    const etag = body && `"${createHash('sha1').update(body).digest('hex')}"`;
    record.status = !body ? 404 : request.headers['if-none-match'] === etag ? 304 : 200;
    if (record.status === 200) record.bytes = body.length;
    response.writeHead(record.status, etag ? { etag } : {}).end(record.bytes ? body : undefined);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  server.unref();
  site.url = `http://127.0.0.1:${server.address().port}/`;
  site.link = `${site.url}#key=${listInfo(list).key}`;
  /** A check may end before its decoys have reached the server. */
  site.untilRequests = async (count) => {
    const signal = AbortSignal.timeout(30_000);
    while (site.requests.length < count) await once(server, 'request', { signal });
  };
  site.close = () => {
    server.close();
    server.closeAllConnections();
  };
  return site;
}
