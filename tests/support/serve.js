// The real `urlsieve serve`, on a free port.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { PassThrough } from 'node:stream';
import { text } from 'node:stream/consumers';
import { binary } from './command.js';

const started = [];
process.on('exit', () => {
  for (const child of started) child.kill('SIGKILL');
});

async function outcomeOf(child) {
  const output = [child.stdout, child.stderr].map((stream) => text(stream.pipe(new PassThrough())));
  const [[status, signal], stdout, stderr] = await Promise.all([once(child, 'close'), ...output]);
  return { status, signal, stdout, stderr };
}

/**
 * `whenLinked` gives the first line that it prints, and `stop()` the exit status and the output.
 * A server that is not stopped ends with this process.
 */
export function spawnServer(list, { listen = '127.0.0.1:0', args = [], before = [], env } = {}) {
  const [command, ...rest] = [...before, binary, 'serve', '--list', list, '--listen', listen];
  const child = spawn(command, [...rest, ...args], { env: { ...process.env, ...env } });
  const done = outcomeOf(child);
  const handles = [child, child.stdin, child.stdout, child.stderr];
  started.push(child);

  const printed = once(createInterface({ input: child.stdout }), 'line');
  async function whenLinked() {
    const [link] = await Promise.race([
      printed,
      done.then(({ stderr }) => Promise.reject(new Error(`serve did not start: ${stderr}`))),
    ]);
    for (const handle of handles) handle.unref();
    return link;
  }
  function stop(signal = 'SIGTERM') {
    for (const handle of handles) handle.ref();
    child.kill(signal);
    return done;
  }
  return { pid: child.pid, whenLinked, stop };
}

/** `link` opens the list and `url` is its root. The server does not hold this process open. */
export async function startServer(list, options) {
  const { pid, whenLinked, stop } = spawnServer(list, options);
  const link = await whenLinked();
  return { link, url: link.split('#')[0], port: Number(new URL(link).port), pid, stop };
}
