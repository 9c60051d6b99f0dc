// A mail filter that copies a message from stdin to stdout, with a header that tells what it found.
// Usage: node examples/mail-filter.js LINK CACHE_FOLDER <message.eml
import { buffer } from 'node:stream/consumers';
import PostalMime from 'postal-mime';
import { open } from 'urlsieve';

// Tells the mail server to keep the message and try again later.
const EX_TEMPFAIL = 75;

async function filter(message, link, cacheDir) {
  const list = await open(link, { cacheDir, onError: console.error });
  const { subject, text, html } = await PostalMime.parse(message);
  const found = await list.scan([subject, text, html].join('\n'));
  const listed = found.find(({ verdict }) => verdict === 'listed');
  if (found.length && !listed) throw new Error(found[0].cause);

  const lineEnd = message[message.indexOf('\n') - 1] === 0x0d ? '\r\n' : '\n';
  process.stdout.write(`X-Urlsieve: ${listed ? `listed; ${listed.category}` : 'clean'}${lineEnd}`);
  process.stdout.write(message);
}

await filter(await buffer(process.stdin), ...process.argv.slice(2)).catch((error) => {
  console.error(error.message);
  process.exitCode = EX_TEMPFAIL;
});
