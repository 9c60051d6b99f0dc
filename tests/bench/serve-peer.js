// node:http, replaying from memory the headers and bodies that `urlsieve serve` gave.
import { once } from 'node:events';
import { createServer } from 'node:http';

const ADDED_BY_NODE = ['date', 'connection', 'keep-alive'];

const [{ origin, paths }] = await once(process, 'message');
const replies = new Map();
for (const path of paths) {
  const response = await fetch(new URL(path, origin));
  const headers = [...response.headers].filter(([name]) => !ADDED_BY_NODE.includes(name)).flat();
  replies.set(path, { headers, body: Buffer.from(await response.arrayBuffer()) });
}

const server = createServer((request, response) => {
  const { headers, body } = replies.get(request.url);
  response.writeHead(200, headers).end(body);
});
await once(server.listen(0, '127.0.0.1'), 'listening');
process.on('disconnect', () => process.exit());
process.send(`http://127.0.0.1:${server.address().port}/`);
