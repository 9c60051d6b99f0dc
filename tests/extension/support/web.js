// Every .test site, on one loopback port, recording what reaches it.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { text } from 'node:stream/consumers';

const SERVICE_WORKER = `
  oninstall = () => skipWaiting();
  onfetch = (event) => event.respondWith(
    new Response('<title>from the worker</title>', { headers: { 'content-type': 'text/html' } }));`;

const LEAVE_ON_RETURN = `<script>
  onpageshow = async () => {
    if (!sessionStorage.seen) return (sessionStorage.seen = true);
    await fetch('/returned');
    location.href = new URLSearchParams(location.search).get('onReturn');
  };
</script>`;

/**
 * With `portless`, URLs name no port, and the browser's setup needs `webPort`. With `tls`, a key
 * and a certificate, the sites speak HTTPS.
 */
export async function startWeb({ portless = false, tls } = {}) {
  const requests = [];
  const handlers = new Map();
  const server = tls ? createSecureServer(tls) : createServer();
  server.on('request', async (request, response) => {
    const { hostname, pathname, searchParams } = new URL(
      `http://${request.headers.host}${request.url}`,
    );
    if (pathname === '/favicon.ico') return response.writeHead(204).end();
    const { method, headers } = request;
    requests.push({ host: hostname, path: pathname, method, headers, body: await text(request) });

    const send = (type, body, more) =>
      response.writeHead(200, { 'content-type': type, ...more }).end(body);
    const handler = handlers.get(hostname + pathname);
    if (handler) await handler(response);
    else if (searchParams.has('to'))
      response.writeHead(302, { location: searchParams.get('to') }).end();
    else if (pathname === '/worker.js') send('text/javascript', SERVICE_WORKER);
    else if (pathname.endsWith('.txt'))
      send('text/plain', 'payload', { 'content-disposition': 'attachment' });
    else
      send(
        'text/html',
        `<!doctype html><title>${method} ${hostname}</title><body>${searchParams.has('onReturn') ? LEAVE_ON_RETURN : ''}`,
      );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  server.unref();
  const { port } = server.address();

  /** `place` is a host, with a path or without. */
  const url = (place) =>
    new URL(
      `${tls ? 'https' : 'http'}://${portless ? place : place.replace(/^[^/]*/, `$&:${port}`)}`,
    ).href;
  /** `handler(response)` answers for exactly this place. Gives its URL. */
  function handle(place, handler) {
    const { hostname, pathname } = new URL(url(place));
    handlers.set(hostname + pathname, handler);
    return url(place);
  }
  return {
    port,
    url,
    handle,
    page: (place, markup) =>
      handle(place, (response) =>
        response
          .writeHead(200, { 'content-type': 'text/html' })
          .end(`<!doctype html><body>${markup}`),
      ),
    forget: () => requests.splice(0),
    redirect: (place, to) => `${url(place)}?${new URLSearchParams({ to })}`,
    reached(place) {
      const { hostname, pathname } = new URL(url(place));
      return requests.filter(({ host, path }) => host === hostname && path.startsWith(pathname));
    },
  };
}
