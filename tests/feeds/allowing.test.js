// An allow file gives what it allows, and never what it blocks.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertVerdicts, build, writeFile } from './support.js';

const json = JSON.stringify;
const files = {
  'plain lines': '# ours\ngood.example # the bank\n',
  'lines under headings': 'whitelist:\n  - good.example\nblacklist:\n  - bad.example\n',
  'a remark in a comment': 'a.example\n# blocked by mistake\ngood.example\n',
  'a remark in a table': 'domain,reason\ngood.example,blocked by mistake\n',
  'adblock rules': '||bad.example^\n@@||good.example^\n',
  'a hosts file': '0.0.0.0 bad.example\ngood.example\n',
  'a zone': 'bad.example CNAME .\ngood.example CNAME rpz-passthru.\n',
  'two lists in JSON': json({ whitelist: ['good.example'], blacklist: ['bad.example'] }),
  'two lists of records': json({
    sites: [{ url: 'good.example' }],
    deny: [{ url: 'bad.example' }],
  }),
  'a table with verdicts': 'domain,verdict\ngood.example,benign\nbad.example,phishing\n',
  'a table with a column of each': 'Brand,Phishing URL\ngood.example,https://bad.example/\n',
  'a table of false positives': 'domain,category,status\ngood.example,phishing,false positive\n',
};

const buildWith = (file) =>
  build([writeFile('good.example\nbad.example\n'), '--allow', writeFile(file, 'ours')]);

for (const [name, file] of Object.entries(files)) {
  test(name, () => {
    const { status, stderr, list } = buildWith(file);
    assert.equal(status, 0, stderr);
    assertVerdicts(list, ['good.example'], 'clean');
    assertVerdicts(list, ['bad.example'], 'listed');
  });
}

test('junk and block entries are reported', () => {
  assert.match(buildWith('good.example\nintranet\n').stderr, /ours.*2.*intranet/);
  assert.match(buildWith(files['two lists in JSON']).stderr, /bad\.example/);
});
