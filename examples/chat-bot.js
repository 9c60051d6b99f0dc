// A chat bot that warns of listed links. The chat server posts each message to it as {"text": "…"},
// as an outgoing webhook does, and shows the "text" of the reply if there is one.
// Usage: node examples/chat-bot.js LINK PORT
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { open } from 'urlsieve';

const [link, port] = process.argv.slice(2);
// A complete list asks its host nothing, so the host learns nothing about the chat.
const list = await open(link, { complete: true, onError: console.error });

// With "[.]", the warning is not itself a link. The entry comes from the list, not from the sender.
const warningOf = ({ entry, category }) => `${entry.replaceAll('.', '[.]')} is listed: ${category}`;

const server = createServer(async (request, response) => {
  const message = await json(request).catch(() => undefined);
  if (typeof message?.text !== 'string') return response.writeHead(400).end();
  const warnings = new Set((await list.scan(message.text)).map(warningOf));
  response.setHeader('Content-Type', 'application/json');
  response.end(JSON.stringify(warnings.size ? { text: [...warnings].join('\n') } : {}));
});
server.listen(port, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}/`));
