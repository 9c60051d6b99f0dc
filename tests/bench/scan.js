// Finding listed links: the command on a proxy's log, and the package on chat messages.
import { binary } from '../support/command.js';
import { seededRandom } from '../support/random.js';
import { urlKinds, writeLines } from './data.js';
import { bestOf, outputOfScript, timeCommand } from './programs.js';

const LOG_LINES = 1_000_000;
const MESSAGES = 20_000;
const MESSAGE_BYTES = 300;

function squidLines(urls) {
  const { below, pick } = seededRandom(5);
  const address = () => `${below(256)}.${below(256)}`;
  return Array.from({ length: LOG_LINES }, (_, i) =>
    [
      `${1735980000 + (i >> 6)}.${100 + below(900)} ${below(900)} 10.0.${address()}`,
      `TCP_MISS/200 ${below(90_000)} GET ${urls[i % urls.length]} user${below(500)}`,
      `HIER_DIRECT/198.18.${address()} ${pick(['text/html', 'image/png'])}`,
    ].join(' '),
  );
}

function messages(urls) {
  const { below, pick, word } = seededRandom(6);
  const nextWord = () => word(2 + below(7)) + pick([...Array(12).fill(''), ',', '.', '?', "'s"]);
  return Array.from({ length: MESSAGES }, (_, i) => {
    const words = i % 4 ? [] : [urls[i >> 2]];
    while (words.join(' ').length < MESSAGE_BYTES - 4)
      words.splice(below(2) * words.length, 0, nextWord());
    return words.join(' ');
  });
}

export function measure({ list, entries }) {
  const urls = urlKinds(entries).ordinary;
  const log = writeLines('access.log', squidLines(urls));
  const time = (...command) => bestOf(5, () => timeCommand(command, { statuses: [0, 1] })).ms;
  const pipeline = `rg -oN 'https?://\\S+' "$1" | "$0" check --list "$2" -`;
  const onLog = {
    name: 'scan, a proxy log of a million lines',
    unit: 'ms',
    ours: time(binary, 'scan', '--list', list, log),
    peer: time('sh', '-c', pipeline, binary, log, list),
    peerName: 'rg and check -',
    target: 2,
  };
  const onMessages = outputOfScript('scan-node.js', list, writeLines('messages', messages(urls)));
  return [onLog, ...onMessages].map((row) => ({ group: 'text and logs', unit: 'ns', ...row }));
}
