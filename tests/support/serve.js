// The real `urlsieve serve`, on a free port.
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { runAsync } from './command.js';

/**
 * `link` opens the list and `url` is its root. `stop()` gives the exit status and the output.
 * A server that is not stopped ends with this process, and does not hold it open.
 */
export async function startServer(list, { listen = '127.0.0.1:0', ...options } = {}) {
  const done = runAsync(['serve', '--list', list, '--listen', listen], options);
  const { child } = done;
  const handles = [child, child.stdin, child.stdout, child.stderr];
  const kill = () => child.kill('SIGKILL');
  process.on('exit', kill);
  done.then(() => process.off('exit', kill));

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
