// Uses each part of the package, the same way in Node.js, a page and a worker.
export async function exercise(urlsieve, link) {
  const seen = new urlsieve.ScalableCountingBloomFilter({ capacity: 10 });
  seen.add('key', 1);
  const filter = urlsieve.UrlFilter.from(['bad.example', 'github.com']);
  const list = await urlsieve.open(link);
  const results = await list.checkMany(['https://a.bücher.example/x', 'fine.example', 'about:']);
  const found = await list.scan('Voilà: (https://bücher.example), or fine.example.');
  const newest = await (await list.newest()).loadBase();
  list.close();
  const refusal = await urlsieve.open(link.replace(/=.*/, `=${'A'.repeat(43)}`)).catch((e) => e);
  return {
    canonical: urlsieve.canonicalize('HTTP://Bücher.example:80/a/../b#c'),
    seen: [seen.has('key'), seen.has('other')],
    filter: [filter.mayMatch('bad.example/x'), filter.mayMatch('github.com')],
    verdicts: results.map(({ verdict }) => verdict),
    found: found.map(({ entry, start, end }) => [entry, start, end]),
    isNewest: newest.hosts.includes('xn--bcher-kva.example'),
    refusal: refusal instanceof urlsieve.ListError && refusal.code,
  };
}

export const feed = ['bücher.example'];
export const expected = {
  canonical: 'http://xn--bcher-kva.example/b',
  seen: [true, false],
  filter: [true, false],
  verdicts: ['listed', 'clean', 'invalid'],
  found: [['xn--bcher-kva.example', 8, 30]],
  isNewest: true,
  refusal: 'signature',
};
