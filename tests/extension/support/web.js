// Every .test site, on one loopback port, recording what reaches it.
import { once } from 'node:events';
import { createServer } from 'node:http';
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

export async function startWeb() {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { hostname, pathname, searchParams } = new URL(
      `http://${request.headers.host}${request.url}`,
    );
    if (pathname === '/favicon.ico') return response.writeHead(204).end();
    const { method, headers } = request;
    requests.push({ host: hostname, path: pathname, method, headers, body: await text(request) });

    const send = (type, body, more) =>
      response.writeHead(200, { 'content-type': type, ...more }).end(body);
    if (searchParams.has('to')) response.writeHead(302, { location: searchParams.get('to') }).end();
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
  const url = (place) => new URL(`http://${place.replace(/^[^/]*/, `$&:${port}`)}`).href;
  return {
    url,
    forget: () => requests.splice(0),
    redirect: (place, to) => `${url(place)}?${new URLSearchParams({ to })}`,
    reached(place) {
      const { hostname, pathname } = new URL(url(place));
      return requests.filter(({ host, path }) => host === hostname && path.startsWith(pathname));
    },
  };
}
