import { setTimeout as sleep } from 'node:timers/promises';
import { inspect } from 'node:util';

const DEADLINE_MS = Number(process.env.URLSIEVE_DEADLINE_MS ?? 45_000);

/** Polls until `probe` gives something truthy. It may throw meanwhile: pages come and go. */
export async function until(probe) {
  const { stack } = new Error();
  const deadline = Date.now() + DEADLINE_MS;
  let last;
  while (Date.now() < deadline) {
    try {
      last = await probe();
      if (last) return last;
    } catch (error) {
      last = error.message;
    }
    await sleep(40);
  }
  throw new Error(`never came true: ${probe}\nlast answer: ${inspect(last)}\n${stack}`);
}
