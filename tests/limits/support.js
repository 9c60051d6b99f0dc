import { spawn, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { binary, FAKETIME } from '../support/command.js';

export const MiB = 2 ** 20;
export const GiB = 2 ** 30;

process.env.no_proxy = '*';

/** The command under caps on the memory that it may allocate and on its processor time. */
const capped = (args, { memory = 256 * MiB, seconds = 60, clock } = {}) => [
  'prlimit',
  [
    `--data=${memory}`,
    `--cpu=${seconds}`,
    ...(clock ? ['sh', '-c', FAKETIME, clock] : []),
    binary,
    ...args,
  ],
];

export const runCapped = (args, { input, ...caps } = {}) =>
  spawnSync(...capped(args, caps), { input, encoding: 'utf8', maxBuffer: GiB });

/** For when this process must keep serving, or feed `input` as an iterable of pieces. */
export async function runCappedAsync(args, { input = [], ...caps } = {}) {
  const child = spawn(...capped(args, caps));
  // The command may refuse its input before the end.
  pipeline(input, child.stdin).catch(() => {});
  const [[status], stdout, stderr] = await Promise.all([
    once(child, 'close'),
    text(child.stdout),
    text(child.stderr),
  ]);
  return { status, stdout, stderr };
}

/** A server that answers each request with `answer(socket)`, in whatever bytes it likes. */
export async function serveBytes(t, answer) {
  const requests = [];
  const server = createServer((socket) => {
    socket.on('error', () => socket.destroy());
    socket.once('data', (request) => {
      requests.push(request.toString('latin1'));
      answer(socket);
    });
    t.after(() => socket.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close());
  return { url: `http://127.0.0.1:${server.address().port}/feed.txt`, requests };
}

/** Writes `piece` as fast as it is taken, or one every `pause` milliseconds, without end. */
export function flood(stream, piece, pause) {
  const write = () =>
    stream.write(
      piece,
      (error) => error || (pause ? setTimeout(write, pause) : setImmediate(write)),
    );
  write();
}

export const publicPath = (list, folder, extension, sha256) =>
  join(list, 'public', folder, `${sha256.slice(0, 32)}.${extension}`);

/** Puts a file into the list under its hash, and gives what a manifest would say of it. */
export function publish(list, folder, extension, bytes) {
  const sha256 = createHash('sha256').update(bytes).digest('hex');
  writeFileSync(publicPath(list, folder, extension, sha256), bytes);
  return { sha256, size: bytes.length };
}
