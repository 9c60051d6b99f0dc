// The list that the tests of both versions of the Lookup API ask.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { mustRun, scratch } from '../support/command.js';

export const CATEGORIES = ['phishing', 'scam', 'malware', 'other'];
export const WRAPPED = `https://www.google.com/url?q=${encodeURIComponent('http://malware.example/')}`;
export const WIDENED = { reported: 'http://kit.example/victim1', other: 'http://kit.example/2' };

/**
 * Lists CATEGORY.example under each category, from a feed named CATEGORY-feed; a malware path on
 * phishing.example; and kit.example by widening.
 */
export function listOfCategories() {
  const folder = scratch();
  const feed = (name, lines, settings) => {
    writeFileSync(join(folder, name), `${lines.join('\n')}\n`);
    return `[feed ${name}-feed]\nlocation = ${name}\n${settings}\n`;
  };
  const today = new Date().toISOString().slice(0, 10);
  const sections = [
    ...CATEGORIES.map((name) => feed(name, [`${name}.example`], `category = ${name}`)),
    feed('files', ['phishing.example/setup.exe'], 'category = malware'),
    feed('kits', ['date,url', `${today},${WIDENED.reported}`], 'category = phishing\nwiden = yes'),
  ];
  writeFileSync(join(folder, 'feeds.ini'), sections.join(''));
  mustRun(['build', '--config', join(folder, 'feeds.ini'), '--list', join(folder, 'list')]);
  return join(folder, 'list');
}
