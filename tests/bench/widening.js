// Attacks that are caught before any feed reports them, on real reports with their dates.
import { catchEarly, harmOfWideningAll } from '../build/early-catches.js';
import { hasShared } from '../support/shared-data.js';

// With what a simple rule catches: the host without www., and its site once three hosts are reported.
const DATED = [
  ['JPCERT 2024', 'jpcert-2024.csv.gz', 5.0],
  ['TweetFeed 2026', 'tweetfeed-2026.csv.gz', 6.7],
];

export function measure() {
  if (!hasShared) return [];
  const rows = DATED.flatMap(([name, file, floor]) => {
    const { plain, widened, harmed } = catchEarly(file);
    return [
      { name: `${name}, caught early without it`, unit: '%', ours: plain },
      { name: `${name}, caught early`, unit: '%', ours: widened, floor },
      { name: `${name}, ordinary hosts listed`, unit: '', ours: harmed.length, limit: 3 },
    ];
  });
  const all = harmOfWideningAll().length;
  rows.push({ name: 'all real feeds, ordinary hosts listed', unit: '', ours: all, limit: 3 });
  return rows.map((row) => ({ group: 'widening', ...row }));
}
