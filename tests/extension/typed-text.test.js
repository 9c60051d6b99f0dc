// Sites and addresses as people type them, with no browser.
import assert from 'node:assert/strict';
import { it } from 'node:test';
import { readAddress, readSites } from '../../extension/background/lists/typed-text.js';

it('takes sites in the ways that people write them', () => {
  for (const [line, ...entries] of [
    ['HTTPS://Site.test:8080/', 'site.test'],
    ['site.test/*', 'site.test'],
    ['site.test/shop/*', 'site.test/shop'],
    ['*://*.site.test/*', 'site.test'],
    ['https://*.site.test', 'site.test'],
    ['[*.]site.test', 'site.test'],
    ['||site.test^', 'site.test'],
    ['0.0.0.0 site.test # advertising', 'site.test'],
    ['- <https://site.test/a>', 'site.test/a'],
    ['"site.test", "other.test/a",', 'site.test', 'other.test/a'],
    ['hxxps[:]//site[.]test/a', 'site.test/a'],
    ['https://a.test/x https://b.test/y', 'a.test/x', 'b.test/y'],
    ['https://a.test/x,https://b.test/y', 'a.test/x', 'b.test/y'],
    ['a.test,b.test;c.test\td.test/,e.test', 'a.test', 'b.test', 'c.test', 'd.test', 'e.test'],
    ['a.test、b.test', 'a.test', 'b.test'],
    ['maps.test/@1.5,2.5;z', 'maps.test/@1.5,2.5;z'],
    ['site.test/page#part', 'site.test/page'],
    ['bücher.test', 'xn--bcher-kva.test'],
    ['203.0.113.7', '203.0.113.7'],
    ['# a comment'],
    ['  '],
  ]) {
    const { sites, rejected } = readSites([line]);
    assert.deepEqual([sites.entries, rejected], [entries, []], line);
  }
});

it('takes no part of a line that it does not understand, and keeps the other lines', () => {
  for (const [line, hasWildcard] of [
    ['all but bank.test', false],
    ['someone@mail.test', false],
    ['///', false],
    ['site.test/*/login', true],
    ['site.test/log*', true],
    ['site.*', true],
    ['*', true],
  ]) {
    const { sites, rejected } = readSites(['first.test', line]);
    assert.deepEqual([sites.entries, rejected], [['first.test'], [{ line, hasWildcard }]]);
  }
});

it('checks the address that is meant, or none', () => {
  for (const [typed, address] of [
    ['"http://evil.test"', 'http://evil.test'],
    [' <evil.test/a> ', 'evil.test/a'],
    ['http://evil.test/a_(b).', 'http://evil.test/a_(b).'],
    ['http://[2001:db8::1]/', 'http://[2001:db8::1]/'],
    ['Look at http://evil.test/a.', 'http://evil.test/a'],
    ['hxxps://evil[.]test/a', 'https://evil.test/a'],
    ['evil', undefined],
    ['mailto:someone@evil.test', undefined],
    ['http://a.test/ http://b.test/', undefined],
  ]) {
    assert.equal(readAddress(typed), address, typed);
  }
});
