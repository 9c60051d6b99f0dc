// Small feeds as people write them. `lists` is every entry that the feed must give; `refuses` and
// `breaks` match the message of a feed that must give none. `skips` matches "text: reason" of
// something that it leaves out.
export * from './samples-reports.js';
export * from './samples-sharing.js';

const A = 'https://one.example/a';
const B = 'https://two.example/b';
const both = [A, B];
const hosts = ['one.example', 'two.example'];
const json = JSON.stringify;
const utf16be = (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16();
const numbered = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join('\n');

export const lines = {
  'old Mac line ends': { feed: 'one.example\rtwo.example\r', lists: hosts },
  'big-endian UTF-16': { feed: utf16be('one.example\r\ntwo.example'), lists: hosts },
  'comments of every kind': {
    feed: '# a.example\n! b.example\n; c.example\n// d.example\none.example ; e.example\ntwo.example\t# x, f.example',
    lists: hosts,
  },
  'a title': { feed: `Links that we blocked in March\n\n${A}\n${B}`, lists: both },
  'a title with a comma': { feed: `Phishing URLs, March\n${A}\n${B}`, lists: both },
  'a comment that names sources': { feed: '## Sources:\none.example\ntwo.example', lists: hosts },
  'a header': { feed: `URL\n${A}\n${B}`, lists: both },
  'bullets and numbers': { feed: `- ${A}\n2. ${B}`, lists: both },
  'quotes and brackets': { feed: `<${A}>\n"${B}",`, lists: both },
  'invisible blanks': { feed: `\u00a0${A}\u00a0\n${B}\u200b`, lists: both },
  'a date in front': { feed: '2026-03-14 one.example\n2026-03-15 10:00 two.example', lists: hosts },
  'notes behind': {
    feed: `one.example - copies bank.example\n${B}  seen twice`,
    lists: ['one.example', B],
  },
  'a blank in a path': { feed: `${A}/my file.exe\n${B}`, lists: [`${A}/my%20file.exe`, B] },
  'commas in URLs': { feed: `${A},b\n${B}?c=1,2`, lists: [`${A},b`, `${B}?c=1,2`] },
  'semicolons in URLs': { feed: `${A};s=1\n${B};s=2`, lists: [`${A};s=1`, `${B};s=2`] },
  'a brand before an @': { feed: 'https://bank.example;login@one.example/a', lists: [A] },
  'a URL inside a URL': {
    feed: `${A}?u=1,https://good.example/`,
    lists: [`${A}?u=1,https://good.example/`],
  },
  'a host and its address': {
    feed: 'one.example 203.0.113.5\ntwo.example 203.0.113.6',
    lists: hosts,
  },
  'ranges and hashes': {
    feed: `203.0.113.0/24\n198.51.100.7/32\n${'ab'.repeat(16)}`,
    lists: ['198.51.100.7'],
  },
  'mostly defanged': {
    feed: `one[.]example\nhxxp://three[.]example\n${B}`,
    lists: ['one.example', 'three.example', B],
  },
  'mixed syntaxes': {
    feed: 'one.example\n0.0.0.0 two.example\n||three.example^\naddress=/four.example/\n@@||good.example^\nfive.example CNAME .\nfine.example CNAME rpz-passthru.',
    lists: [...hosts, 'three.example', 'four.example', 'five.example'],
  },
  'two hosts a line': {
    feed: 'one.example bank.example\ntwo.example shop.example',
    refuses: /:1: .*--column.*--format lines/,
  },
  'two hosts a line, the first asked for': {
    feed: 'one.example bank.example\ntwo.example shop.example',
    args: ['--column', '1'],
    lists: hosts,
  },
  'two hosts a line, all asked for': {
    feed: 'one.example, two.example',
    args: ['--format', 'lines'],
    lists: hosts,
  },
  'a brand behind some of the hosts': {
    feed: 'one.example (bank.example)\ntwo.example\nthree.example,shop.example\nfour.example',
    lists: [...hosts, 'three.example', 'four.example'],
  },
  'a defanged host behind another': {
    feed: 'one[.]example, two[.]example\nthree.example',
    lists: [...hosts, 'three.example'],
  },
  'two hosts a line, with words between': {
    feed: 'bank.example -> one.example\nshop.example copied by two.example',
    refuses: /:1: .*--column.*--format lines/,
  },
  'a title that starts with a host': {
    feed: `bank.example phishing sites\n\n${A}\n${B}`,
    lists: both,
  },
  'an allow-list below the list': {
    feed: `${numbered(1500, () => 'one.example')}\n\n# Whitelist\ngood.example\n# More\ntwo.example`,
    lists: hosts,
  },
  'a banner that mentions an allow-list': {
    feed: '# Whitelist\none.example\ntwo.example',
    lists: hosts,
  },
  'a false positive': {
    feed: 'one.example\ngood.example - False positive\ntwo.example',
    lists: hosts,
  },
  'blanks in the defanging': {
    feed: 'one [.] example\nhxxps://two [.]example/b',
    lists: ['one.example', B],
  },
  'a stray word': { feed: 'one.example\ndeleted\nhttp://safe\ntwo.example', lists: hosts },
  'IPv6 without brackets': {
    feed: '2001:db8::1\n10:25:00\n[2001:db8::2]',
    lists: ['[2001:db8::1]', '[2001:db8::2]'],
  },
  'accents stored apart from their letters': {
    feed: `${A}/gru\u0308n`,
    lists: [`${A}/gr\u00fcn`, `${A}/gru\u0308n`],
  },
  'match patterns': {
    feed: `*://*.one.example/*\n${B}/*\n+.three.example`,
    lists: ['one.example', B, 'three.example'],
  },
  'an allow-list by its name': {
    name: 'whitelist.yaml',
    feed: '- good.example',
    refuses: /whitelist.yaml: .*good sites.*--allow.*--format/,
  },
  'an allow-list by its name, with a format': {
    name: 'our-allowlist.txt',
    feed: 'one.example',
    args: ['--format', 'lines'],
    lists: ['one.example'],
  },
  'a name that only resembles one': { name: 'white-snake.txt', feed: A, lists: [A] },
  'an unknown format': {
    feed: A,
    args: ['--format', 'xls'],
    refuses: /--format is lines, .* not "xls"/,
  },
};

export const rules = {
  'hosts with a sinkhole of their own': {
    feed: '127.0.0.1 localhost\n10.0.0.9 one.example\n10.0.0.9 two.example',
    lists: hosts,
  },
  'hosts with real addresses among them': {
    feed: '192.0.2.1 printer.example\n0.0.0.0 one.example\n:: two.example#x',
    lists: hosts,
  },
  dnsmasq: {
    feed: 'address=/one.example/two.example/#\nserver=/three.example/\nserver=/good.example/192.0.2.1\naddress=/nas.example/192.0.2.2',
    lists: [...hosts, 'three.example'],
  },
  unbound: {
    feed: 'server:\n local-zone: "one.example." refuse\n local-data: "two.example. IN A 0.0.0.0"\n local-zone: "good.example" always_transparent',
    lists: hosts,
  },
  'a zone as a name server dumps it': {
    feed: '$ORIGIN .\nrpz.test IN SOA ns.good.example. a.good.example. (\n 1 ; serial\n 2 3 4 5 )\n NS ns.good.example.\n$ORIGIN example.rpz.test.\none 60 IN CNAME .\ntwo.example.rpz.test.\tA\t192.0.2.1\ngood CNAME rpz-passthru.\n$ORIGIN rpz.test.\n32.9.113.0.203.rpz-ip CNAME .\nns.good.example.rpz-nsdname CNAME .',
    lists: [...hosts, '203.0.113.9'],
  },
  'adblock options': {
    feed: '||one.example^$doc,popup\n||two.example^$important\n||a.example^$popup\n||b.example^$domain=c.example\n||d.example^$all,badfilter\n||e.example^$removeparam=x\nf.example,g.example#@#.ad\n||h.example.*',
    lists: hosts,
  },
  'adblock patterns': {
    feed: '||one.example^\n||a.example/*/login\n||b.example^*.php\n||ad*.example^\n||*.two.example^',
    lists: hosts,
    skips: /a.example\/\*\/login: a pattern/,
  },
  'a star in a query': {
    feed: '||one.example/a?id=1*b',
    lists: [`${A}?id=1*b`],
    skips: /only the URL that it spells/,
  },
  'adblock paths': {
    feed: `|${A}^\n||two.example/a$b^$all`,
    lists: ['one.example/A', 'two.example/A$B'],
  },
};

export const exceptions = {
  'an adblock exception, above or below': {
    feed: '@@||a.example^\n||a.example^\n||b.example/Kit^\n||one.example^\n@@||b.example/kit^$document\nc.example\n@@||c.example^',
    lists: ['one.example'],
  },
  'exceptions for something narrower': {
    feed: '||one.example^\n||two.example^\n@@||one.example^$script\n@@||one.example/a\n@@||two.example^$domain=a.example\n@@|https://two.example/|',
    lists: hosts,
  },
  'an important rule': {
    feed: '||one.example^$important\n@@||one.example^\n||a.example^$important\n@@||a.example^$important',
    lists: ['one.example'],
  },
  badfilter: {
    feed: '||a.example^$all\n||a.example^$all,badfilter\n||one.example^\n||one.example^$image,badfilter',
    lists: ['one.example'],
  },
  passthru: {
    feed: 'a.example CNAME .\none.example CNAME .\n*.one.example CNAME rpz-passthru.\na.example CNAME rpz-passthru.',
    lists: ['one.example'],
  },
  'a log of actions': {
    feed: 'domain,action\na.example,block\none.example,block\na.example,unblock\none.example,unblock\none.example,block',
    lists: ['one.example'],
  },
  'a log with the newest action first': {
    feed: 'domain,action,date\na.example,remove,2026-03-02\none.example,block,2026-03-02\na.example,block,2026-03-01\none.example,remove,2026-03-01',
    lists: ['one.example'],
  },
  'an expired row beside a live one': {
    feed: 'domain,expires\none.example,2999-01-01\none.example,2020-01-01',
    lists: ['one.example'],
  },
};

export const tables = {
  tabs: { feed: `id\turl\tnote\n1\t${A}\ta, b\n2\t${B}\t`, lists: both },
  'a Markdown table': {
    feed: `| URL | Brand |\n|---|---|\n| ${A} | bank.example |\n| ${B} | shop.example |`,
    lists: both,
  },
  "Excel's separator line": {
    feed: `sep=;\nURL;Marke\n${A};bank.example\n${B};shop.example`,
    lists: both,
  },
  'a title with a link': {
    feed: `Phishing URLs,March,\nKept at,https://intranet.example/x,\n,,\nDate,Link,Note\n2026-03-14,${A},\n2026-03-15,${B},`,
    lists: both,
  },
  'a column of row numbers': {
    feed: `#,URL,Brand\n1,${A},bank.example\n2,${B},shop.example`,
    lists: both,
  },
  'rows that start with a tag': { feed: `#phishing,${A}\n#malware,${B}`, lists: both },
  'a row commented out': {
    feed: `id,url\n1,${A}\n#2,https://good.example/\n3,${B}`,
    lists: both,
    skips: /#2.*: commented out/,
  },
  'an error in the first cell': { feed: `id,url\n#REF!,${A}\n2,${B}`, lists: both },
  'a row without its URL': { feed: `id,url\n1,${A}\n2,`, lists: [A], skips: /2,: nothing in/ },
  'a comma after a folder': {
    feed: `url,status\n${A}/,b,malicious\n${B},malicious\nhttps://good.example/x,y=1,benign`,
    lists: [`${A}/,b`, B],
  },
  'commas in the only row': {
    feed: `id,url\n1,${A}/,b,c/d`,
    lists: [`${A}/,b,c/d`],
    skips: /too many cells/,
  },
  'commas in a URL, without a header': {
    feed: `2026-03-14,${B},Shop\n2026-03-14,${A}/,b,Bank`,
    lists: [`${A}/,b`, B],
  },
  'a comma in a later cell': {
    feed: `url,brand\nhttps://one.example/,Bank, Inc\n${B},Shop`,
    lists: ['one.example', B],
  },
  'blanks in a cell': {
    feed: `id,url\n1,${A}/ my file.html\n2,${B} (seen twice)`,
    lists: [`${A}/%20my%20file.html`, B, `${B}%20(seen%20twice)`],
  },
  'no header, the URL first': { feed: `${A},phishing\n${B},malware`, lists: both },
  'no header, a rank first': { feed: '1,one.example\n2,two.example', lists: hosts },
  'a header in another language': {
    feed: `日付,アドレス\n2026/03/14,${A}\n2026/03/15,${B}`,
    lists: both,
  },
  'the brand before the threat': {
    feed: `Domain,Phishing URL\nbank.example,${A}\nshop.example,${B}`,
    lists: both,
  },
  'a URL with its host and address': {
    feed: `ip,domain,url\n203.0.113.5,one.example,${A}\n203.0.113.6,two.example,`,
    lists: [A, 'two.example'],
  },
  'a column for each kind': { feed: `URL,Domain\n${A},\n,two.example`, lists: [A, 'two.example'] },
  'the defanged column': {
    feed: 'bank.example,one[.]example\nshop.example,two[.]example',
    lists: hosts,
  },
  'several URLs in a cell': { feed: `url,note\n"${A}\n${B}","see\nblog.example"`, lists: both },
  'a stray quote': { feed: `url,note\nhttps://lost.example/,"open\n${A},x\n${B},"y"`, lists: both },
  'an unquoted comma in a URL': {
    feed: `id,url,by\n1,${A},b,me\n2,${B},me\n3,${B},me`,
    lists: [A, `${A},b`, B],
  },
  'files and addresses by type': {
    feed: `type,value\nfilename,invoice.zip\nemail,a@good.example\nurl,${A}\nurl,${B}`,
    lists: both,
  },
  'rows that are cleared': {
    feed: `url,status,expires\n${A},offline,\nhttps://a.example/,False positive,\nhttps://b.example/,,2020-01-01\n${B},,2999-01-01`,
    lists: both,
  },
  'a labelled data set': {
    feed: `url,type\n${A},phishing\ngood.example,benign\n${B},malware`,
    lists: both,
  },
  'two columns of URLs': {
    feed: `Site,Link\nbank.example,${A}`,
    refuses: /:2: .*--column.*"Site" \(bank.example\), "Link"/,
  },
  'two columns without a header': {
    feed: `2026-03-14,${A},https://tracker.example/1`,
    refuses: /column 2 .*column 3/,
  },
  'a column chosen by name': {
    feed: `Site,Link\nbank.example,${A}`,
    args: ['--column', 'link'],
    lists: [A],
  },
  'a column chosen by number': {
    feed: `Site,Link\nbank.example,${A}`,
    args: ['--column', '2'],
    lists: [A],
  },
  'a column that is not there': {
    feed: `Site,Link\nbank.example,${A}`,
    args: ['--column', 'url'],
    refuses: /no column "url".*"Site".*"Link"/,
  },
  'only references': {
    feed: `sha256,reference\n${'ab'.repeat(32)},${A}`,
    refuses: /--column.*"reference"/,
  },
  'an empty column of URLs': { feed: `url,Quelle\n,${A}`, refuses: /named for URLs holds none/ },
  'a host beside a URL under an unknown name': {
    feed: `Domain,Meldung\nbank.example,${A}`,
    refuses: /"Domain".*"Meldung"/,
  },
  'names run together': { feed: `TARGETDOMAIN,PHISHINGURL\nbank.example,${A}`, lists: [A] },
  'URLs under "Threat"': {
    feed: 'Site,Threat\nbank.example,one.example\nshop.example,two.example',
    lists: hosts,
  },
  'a plain name beside an unknown one': {
    feed: 'Domain,Fälschung\nbank.example,one.example\nshop.example,two.example',
    refuses: /"Domain".*"Fälschung"/,
  },
  "the tracker's links under the plain name": {
    feed: 'name,link\none.example,https://tracker.example/1\ntwo.example,https://tracker.example/2',
    refuses: /"name".*"link"/,
  },
  "the tracker's links under the better name": {
    feed: `url,phish_link\n${A},https://tracker.example/1\n${B},https://tracker.example/2`,
    refuses: /"url".*"phish_link"/,
  },
  "the tracker's links under an unknown name": {
    feed: `url,Quelle\n${A},https://tracker.example/1\n${B},https://tracker.example/2`,
    lists: both,
  },
  "the tracker's links beside addresses": {
    feed: 'ip,url\n203.0.113.5,https://tracker.example/1\n203.0.113.6,https://tracker.example/2',
    refuses: /"ip".*"url"/,
  },
  "the tracker's links beside hashes": {
    feed: `sha256,link\n${numbered(2, (i) => `${'ab'.repeat(32)},https://tracker.example/${i}`)}`,
    refuses: /all on one host.*--column/,
  },
  'verdicts under any name': {
    feed: `url,Befund\n${A},malicious\na.example,clean\nb.example,Not phishing\nc.example,No threats found\n${B},not blocked`,
    lists: both,
  },
  "other parties' opinions": {
    feed: `url,verdict,Defender,Proxy action,Safe Browsing,Removal requested\n${A},malicious,clean,allowed,yes,2020-01-01\n${B},phishing,malicious,blocked,,`,
    lists: both,
  },
  'a report that the analyst cleared': {
    feed: `url,type,verdict\n${A},phishing,malicious\ngood.example,phishing,benign`,
    lists: [A],
  },
  'a family that looks like a host': {
    feed: 'domain,malware\none.example,win.sample',
    lists: ['one.example'],
  },
  'a false positive in the notes': {
    feed: `url,notes\n${A},not a false positive\ngood.example,false positive\n${B},`,
    lists: both,
  },
  'a date of removal': {
    feed: 'domain,Date removed\none.example,\ngood.example,2020-02-02\ntwo.example,2999-01-01',
    lists: hosts,
  },
  "CERT Polska's register": {
    feed: 'PozycjaRejestru\tAdresDomeny\tDataWpisu\tDataWykreslenia\n1\tone.example\t2020-03-23T22:11:29\t\n2\tgood.example\t2020-03-23T22:11:29\t2020-04-23T22:11:29',
    lists: ['one.example'],
  },
  'labels that are numbers': {
    feed: `url,label\n${A},1\ngood.example,0`,
    refuses: /:3: "label" does not tell/,
  },
  'numbers under a name that tells': { feed: `url,malicious\n${A},1\ngood.example,0`, lists: [A] },
  'a reference by type': {
    feed: `type,value\nurl,${A}\nreference,https://blog.example/\nurl,${B}`,
    lists: both,
  },
  'a table on its side': {
    feed: `Brand,bank.example,shop.example\nURL,${A},${B}`,
    refuses: /column 2.*column 3/,
  },
  'a section of references': {
    feed: `URL,Date\n${A},2026-01-01\n,\nReferences,\nhttps://blog.example/post,\nApril,\n${B},2026-04-01`,
    lists: both,
  },
  'a second table': {
    feed: `URL,Brand\n${A},bank.example\n\nBrand,Url\nshop.example,${B}`,
    refuses: /:4: a second table/,
  },
  'a row with a cell too many': {
    feed: `note,brand,url\nx,bank.example,${A}\na, b,shop.example,https://lost.example/\ny,bank.example,${B}`,
    lists: both,
  },
  'a row with a cell too few': {
    feed: `id,note,url,ref\n1,x,${A},blog.example\n2,https://lost.example/,blog.example\n3,y,${B},blog.example`,
    lists: both,
  },
  'each row saved as one cell': {
    feed: `"brand,url"\n"bank.example,${A}"\n"shop.example,${B}"`,
    lists: both,
  },
  'a word after each of a few URLs': {
    feed: `${A},ann\n${B},bo`,
    refuses: /--format lines or --format csv/,
  },
  'a comma that may end the URL': {
    feed: numbered(9, (i) => `${A}${i},x${i}`),
    refuses: /--format lines or --format csv/,
  },
};

export const documents = {
  'a plain array': { feed: json(both), lists: both },
  'JSON Lines': {
    feed: both.map((url) => json({ url, source: 'https://blog.example/' })).join('\n'),
    lists: both,
  },
  'rows as arrays': {
    feed: json([
      [1, A],
      [2, B],
    ]),
    lists: both,
  },
  'a list for each kind': {
    feed: json({ homepage: 'https://feed.example/', domains: ['two.example'], urls: [A] }),
    lists: [A, 'two.example'],
  },
  'records under names': {
    feed: json({ emotet: [{ url: A }], qakbot: [{ url: B }] }),
    lists: both,
  },
  'records under numbers': { feed: json({ 1: { url: A }, 2: { url: B } }), lists: both },
  'records under their hosts': {
    feed: json({ 'one.example': { added: '2026-01-01' }, 'two.example': { added: '2026-01-02' } }),
    lists: hosts,
  },
  'records under their brands': {
    feed: json({ 'bank.example': { url: A }, 'shop.example': { url: B } }),
    lists: both,
  },
  "records under their URLs, with the tracker's links": {
    feed: json({
      [A]: { link: 'https://tracker.example/1' },
      [B]: { link: 'https://tracker.example/2' },
    }),
    refuses: /"key".*"link"/,
  },
  "the feed's own address in each record": {
    feed: json({ 'source.url': A, 'feed.url': 'https://tracker.example/' }),
    refuses: /"source.url".*"feed.url"/,
  },
  'a wrapper': {
    feed: json({ message: 'fine', next: 'https://api.example/2', data: [{ url: A }, { url: B }] }),
    lists: both,
  },
  'an allow-list of records': {
    feed: json({ allow: [{ url: 'https://good.example/' }], deny: [{ url: A }] }),
    lists: [A],
  },
  'a block-list after a huge allow-list': {
    feed: json({
      whitelist: numbered(70000, (i) => `good${i}.example`).split('\n'),
      blacklist: hosts,
    }),
    lists: hosts,
  },
  'a field that first appears far down': {
    feed: `${numbered(40000, () => json({ domain: 'two.example' }))}\n${json({ url: A })}`,
    lists: [A, 'two.example'],
  },
  'a comment above': {
    feed: `// export\n${json({ whitelist: ['good.example'], blacklist: hosts }, null, 1)}`,
    lists: hosts,
  },
  'a code fence around': { feed: `\`\`\`json\n${json(both, null, 1)}\n\`\`\`\n`, lists: both },
  'two fields of URLs': {
    feed: json([{ page: { url: A }, task: { url: B } }]),
    refuses: /"page.url".*"task.url"/,
  },
  'a field chosen by path': {
    feed: json([{ page: { url: A }, task: { url: B } }]),
    args: ['--column', 'task.url'],
    lists: [B],
  },
  "the feed's own address beside its records": {
    feed: json({ url: 'https://feed.example/', entries: [{ url: A }] }),
    refuses: /"url".*"entries.url"/,
  },
  'hosts as keys of plain values': {
    feed: json({ 'one.example': 'phishing', 'good.example': 'benign', 'two.example': 'malware' }),
    lists: hosts,
  },
  'names with dots that are no hosts': {
    feed: both.map((url, id) => json({ url, 'event.id': id, 'host.name': 'gate' })).join('\n'),
    lists: both,
  },
  'addresses with a reverse name for most': {
    feed: json(
      [5, 6, 7].map((n) => ({
        ip: `203.0.113.${n}`,
        hostname: n > 5 ? `vm${n}.hoster.example` : '',
      })),
    ),
    lists: ['203.0.113.5', '203.0.113.6', '203.0.113.7'],
  },
  'a record without its URL': {
    feed: json([{ id: 1, url: A }, { id: 2 }, { id: 3, url: B }]),
    lists: both,
    skips: /2: nothing in the column/,
  },
};

export const notFeeds = {
  'an HTML page': {
    feed: '\n<!DOCTYPE html>\n<a href=\nhttps://good.example/\n>',
    breaks: /HTML or XML page/,
  },
  'an HTML page after a warning': {
    feed: 'Warning: x\n<html>\ngood.example',
    breaks: /HTML or XML page/,
  },
  'an XML error': {
    feed: '<?xml version="1.0"?><Error><Code>AccessDenied</Code></Error>',
    breaks: /HTML or XML page/,
  },
  'a JSON error': {
    feed: json({ error: 'slow down', url: 'https://api.example/docs' }),
    breaks: /error reply.*slow down/,
  },
  'an error in plain words': {
    feed: 'good.example is down for maintenance',
    breaks: /line 1, "good.example is down.*a title/,
  },
  'truncated JSON': { feed: `[\n"${A}",\n"https://two`, breaks: /:3: the JSON is truncated/ },
  'JSON without its start': {
    feed: '"whitelist": [\n"good.example"\n]',
    breaks: /:1: the JSON is truncated/,
  },
  'a binary file': {
    feed: Buffer.from(numbered(99, () => 'good.example\n\0\0\x01')),
    breaks: /not text/,
  },
};
