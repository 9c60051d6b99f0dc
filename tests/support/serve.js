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
 * `link` opens the list and `url` is its root. `stop()` gives the exit status and the output.
 * A server that is not stopped ends with this process, and does not hold it open.
 */
export async function startServer(list, { listen = '127.0.0.1:0', openFiles } = {}) {
  const limit = openFiles ? ['prlimit', `--nofile=${openFiles}`] : [];
  const [command, ...args] = [...limit, binary, 'serve', '--list', list, '--listen', listen];
  const child = spawn(command, args);
  const done = outcomeOf(child);
  const handles = [child, child.stdin, child.stdout, child.stderr];
  started.push(child);

  const [link] = await Promise.race([
    once(createInterface({ input: child.stdout }), 'line'),
    done.then(({ stderr }) => Promise.reject(new Error(`serve did not start: ${stderr}`))),
  ]);
  for (const handle of handles) handle.unref();
  const stop = (signal = 'SIGTERM') => {
    for (const handle of handles) handle.ref();
    child.kill(signal);
    return done;
  };
  return { link, url: link.split('#')[0], port: Number(new URL(link).port), pid: child.pid, stop };
}
