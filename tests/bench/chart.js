const [WIDTH, ROW, LEFT, LONGEST] = [640, 32, 110, 450];

/** Horizontal bars as SVG, with the first picked out. */
export function drawChart(title, bars, figure) {
  const most = Math.max(...bars.map(({ value }) => value));
  const shapes = bars.map(({ label, value }, i) => {
    const [top, length] = [44 + i * ROW, Math.round((LONGEST * value) / most)];
    return `  <text x="${LEFT - 10}" y="${top + 16}" text-anchor="end">${label}</text>
  <rect x="${LEFT}" y="${top}" width="${length}" height="22" fill="${i ? '#9aa4b2' : '#1f6feb'}"/>
  <text x="${LEFT + length + 8}" y="${top + 16}">${figure(value)}</text>`;
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${54 + bars.length * ROW}" font-family="sans-serif" font-size="14">
  <title>${title}</title>
  <rect width="100%" height="100%" fill="#fff"/>
  <text x="16" y="26" font-weight="bold">${title}</text>
${shapes.join('\n')}
</svg>
`;
}
