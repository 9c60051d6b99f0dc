// Analysts' reports, and lists that resemble them. See samples.js for what a sample holds.
const A = 'https://one.example/a';
const B = 'https://two.example/b';
const hosts = ['one.example', 'two.example'];
const numbered = (count, line) => Array.from({ length: count }, (_, i) => line(i));
const many = numbered(300, (i) => `host${i}.example`);

export const reports = {
  'indicators in sentences': {
    feed: 'The mail links to hxxps://one[.]example/a, which copies bank.example.\nIt then calls (two[.]example). Read more at https://blog.example/post.',
    lists: [A, 'two.example'],
    skips: /bank.example: not defanged/,
  },
  Markdown: {
    feed: '# Campaign\n\n## Indicators\n\n- `one[.]example`\n- bank.example\n\n## References\n\n- https://blog.example/post\n- **two[.]example**',
    lists: hosts,
  },
  'Markdown with only top headings': {
    feed: '# Servers\n\n- one[.]example\n- two[.]example\n\n# Targets\n\n- bank.example',
    lists: hosts,
  },
  'a Markdown table with two defanged columns': {
    feed: '# Case\n\nWe saw these servers last week.\n\n## Network\n\n| Domain | IP |\n|---|---|\n| one[.]example | 203.0.113[.]5 |\n| two[.]example | 203.0.113[.]6 |',
    lists: [...hosts, '203.0.113.5', '203.0.113.6'],
  },
  'a web page': {
    feed: '<html><body><p>It calls <a href="hxxps://one[.]example/a">home</a> and <b>two[.]example</b>.\n<a href="https://blog.example/">Our blog</a>',
    lists: [A, 'two.example'],
  },
  'a name in a heading or a comment': {
    feed: '## Traffic to one[.]example\n\nIt began on Monday.\n\n# two[.]example came next',
    lists: hosts,
  },
  'headings in another language': {
    feed: '攻撃対象\nbank.example\nshop.example\n通信先\none[.]example\ntwo[.]example',
    lists: hosts,
  },
  'names below thousands of hashes': {
    feed: `Samples:\n${numbered(3000, (i) => String(i).padStart(64, 'a')).join('\n')}\nSee:\nhttps://blog.example/\nServers:\none[.]example`,
    lists: ['one.example'],
  },
  'file names and mail addresses': {
    feed: 'The mail from boss@mail[.]example drops setup[.]exe, and calls one[.]example.',
    lists: ['one.example'],
    skips: /setup.exe: under no top-level domain/,
  },
  'a quoted configuration': {
    feed: 'Its configuration\n{\n "server": "one[.]example",\n "decoy": "bank.example"\n}\nThe decoy opens last.',
    lists: ['one.example'],
  },
  'quoted rules': {
    feed: 'To stop it, add these rules:\n||one[.]example^\n0.0.0.0 two[.]example\n0.0.0.0 ads.example',
    lists: hosts,
  },
  'a report that defangs nothing': {
    feed: '= Case\n\nThe post about this campaign is at\nhttps://blog.example/post\n\n== Servers\n\n* `one.example`\n* `two.example`',
    lists: hosts,
    skips: /blog.example\/post: a link within a text/,
  },
  'a report that is named as a list': {
    feed: 'Servers:\none[.]example\nOthers:\ntwo.example',
    args: ['--format', 'lines'],
    lists: hosts,
  },
};

export const listsLikeReports = {
  'headings without defanging': {
    feed: `References:\nhttps://blog.example/post\n\nIOCs:\n${A}\n${B}`,
    lists: [A, B],
  },
  'YAML with an allow-list': {
    feed: 'whitelist:\n  - good.example\nblacklist:\n  - one.example\n  - two.example',
    lists: hosts,
  },
  'plain and defanged lines under a title': {
    feed: 'Our list\none.example\ntwo.example\nthree[.]example',
    lists: [...hosts, 'three.example'],
  },
  'plain and defanged lines under a header': {
    feed: 'Domain\none[.]example\ntwo.example',
    lists: hosts,
  },
  'plain and defanged lines above an allow-list': {
    feed: 'one.example\ntwo[.]example\n\nWhitelist\ngood.example\nfine[.]example',
    lists: hosts,
  },
  'a defanged line below the references': {
    feed: 'one.example\n\n# References\nhttps://blog.example/\n\ntwo[.]example',
    lists: hosts,
  },
  'a long list with a stray remark': {
    feed: `${many.join('\n')}\nadded by the night shift\none[.]example`,
    lists: [...many, 'one.example'],
  },
  'headings when the format is named': {
    feed: 'one.example\n# References\ntwo.example',
    args: ['--format', 'lines'],
    lists: hosts,
  },
  'bullets without a blank': {
    feed: '-one.example\n-two.example\n•three.example',
    lists: [...hosts, 'three.example'],
  },
  'a host that starts with a dash': {
    feed: '-one.example\ntwo.example',
    lists: ['-one.example', 'two.example'],
  },
  'a plain host in a note': {
    feed: 'one.example copies bank.example\ntwo.example\nthree.example',
    lists: [...hosts, 'three.example'],
    skips: /bank.example: not defanged/,
  },
  'a table of defanged URLs with titles and verdicts': {
    feed: `Blocked links\nKept by the help desk\nurl,status\nhxxps://one[.]example/a,malicious\ngood[.]example,benign\n${B},malicious`,
    lists: [A, B],
  },
  'JSON of defanged URLs below a title': {
    feed: `Export\n${JSON.stringify({ allow: ['good[.]example'], deny: ['one[.]example', 'two.example'] }, null, 1)}`,
    lists: hosts,
  },
};
