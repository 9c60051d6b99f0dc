// Rows as lines for a terminal, and as the tables and chart of docs/performance.md.
import { readFileSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { root } from '../support/command.js';
import { drawChart } from './chart.js';

/** The number of entries at which the targets apply. */
export const TARGET_SIZE = 1_000_000;

const figure = (number) =>
  Number(number.toPrecision(3)).toLocaleString('en', { maximumFractionDigits: 4 });
const ours = (row) => `${figure(row.ours)} ${row.unit}`;
const peer = (row) => (row.peer ? `${row.peerName} ${figure(row.peer)}` : '');
const ratio = (row) => (row.peer ? `${figure(row.peer / row.ours)}x` : '');

function goalOf(row) {
  if (row.limit) return { wanted: `≤ ${figure(row.limit)}`, isMet: row.ours <= row.limit };
  if (row.floor) return { wanted: `≥ ${figure(row.floor)}`, isMet: row.ours >= row.floor };
  return { wanted: `${figure(row.target)}x`, isMet: row.peer / row.ours >= row.target };
}

function target(row) {
  if (row.size !== TARGET_SIZE || !(row.target || row.limit || row.floor)) return '';
  const { wanted, isMet } = goalOf(row);
  return isMet ? wanted : `${wanted}, missed`;
}

export const describe = (row) =>
  [
    `  ${row.group}: ${row.name}`.padEnd(66),
    ours(row).padStart(11),
    peer(row).padStart(20),
    ratio(row).padStart(7),
    target(row) && ` target ${target(row)}`,
  ]
    .join(' ')
    .trimEnd();

const line = (cells) => `| ${cells.join(' | ')} |`;

function tableOf(group, rows) {
  const sizes = [...new Set(rows.map(({ size }) => size))].filter((size) => size !== TARGET_SIZE);
  const atSize = ({ name, peerName }, size) => {
    const row = rows.find(
      (r) => r.size === size && r.name === name && (r.peerName ?? peerName) === peerName,
    );
    return row ? `${figure(row.ours)}${row.peer ? ` (${ratio(row)})` : ''}` : '';
  };
  const heads = [
    '',
    'urlsieve',
    'peer',
    'ratio',
    'target',
    ...sizes.map((size) => `at ${figure(size)}`),
  ];
  return [
    `### ${group.replace(/^(?!serve)./, (first) => first.toUpperCase())}\n`,
    line(heads),
    line(heads.map((_, i) => (i ? '--:' : '---'))),
    ...rows
      .filter(({ size }) => size === TARGET_SIZE)
      .map((row) =>
        line([
          row.name,
          ours(row),
          peer(row),
          ratio(row),
          target(row),
          ...sizes.map((size) => atSize(row, size)),
        ]),
      ),
  ].join('\n');
}

// Rows that explain or guard a figure, but that nobody would choose the product by.
const DETAIL =
  /12-byte keys|, alone|misses only|2 MiB URL|may_match, (?!ordinary|listed)|escaped|long \(|at 0\.0014|the manifest|page|in batches|findUrls|1 clean URL/;

export function writeDocs(measured) {
  const rows = measured.filter(({ group, name }) => !DETAIL.test(`${group}: ${name}`));
  const groups = [...new Set(rows.map(({ group }) => group))];
  const tables = groups.map((name) =>
    tableOf(
      name,
      rows.filter(({ group }) => group === name),
    ),
  );
  const machine = `Measured on ${cpus().length} cores of an ${cpus()[0].model}, with Node.js ${process.versions.node}.`;
  const page = join(root, 'docs/performance.md');
  const between = /(?<=<!-- figures -->\n).*(?=<!-- end of figures -->)/s;
  writeFileSync(
    page,
    readFileSync(page, 'utf8').replace(between, () => `${[machine, ...tables].join('\n\n')}\n`),
  );

  const checks = rows.filter(
    (row) => row.size === TARGET_SIZE && row.name === 'mayMatch, ordinary',
  );
  const bars = checks.map(({ peerName, peer }) => ({ label: peerName, value: peer }));
  writeFileSync(
    join(root, 'docs/images/checks.svg'),
    drawChart(
      'Nanoseconds to check a URL from Node against a million entries',
      [{ label: 'urlsieve', value: checks[0].ours }, ...bars],
      figure,
    ),
  );
}
