// Leaves its lists open, so it ends only if their timers let it.
import { open } from 'urlsieve';
import { feed } from './exercise.js';

const [link, folder, cacheDir] = process.argv.slice(2);
const offline = () => Promise.reject(new Error('offline'));
const verdicts = [];
for (const args of [[folder], [link, { cacheDir }], [link, { cacheDir, fetch: offline }]]) {
  verdicts.push((await (await open(...args)).check(feed[0])).verdict);
}
console.log(JSON.stringify(verdicts));
