// Every language has every message, and the pages hold up in long and in right-to-left text.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { it } from 'node:test';
import { root } from '../support/command.js';
import { CHROMIUM, inBrowsers } from './support/browsers.js';
import { buildExtension } from './support/package.js';
import { shows, submit } from './support/page-steps.js';
import { serveThreats } from './support/threats.js';

const PLURAL = /_(zero|one|two|few|many|other)$/;
const STORE_DESCRIPTION_LIMIT = 132;

const folder = join(root, 'extension/_locales');
function messagesIn(locale) {
  const entries = Object.entries(JSON.parse(readFileSync(join(folder, locale, 'messages.json'))));
  return Object.fromEntries(entries.map(([name, { message }]) => [name, message]));
}
const english = messagesIn('en');
const placeholders = (message) => message.match(/\$\d?/g)?.sort();

/** The English name for each name that a language needs: a count has a form for each of its plurals. */
function namesFor(language) {
  const { pluralCategories } = new Intl.PluralRules(language).resolvedOptions();
  return Object.keys(english).flatMap((name) => {
    const stem = name.replace(PLURAL, '');
    if (!(`${stem}_one` in english)) return [[name, name]];
    return name.endsWith('_other') ? pluralCategories.map((form) => [`${stem}_${form}`, name]) : [];
  });
}

for (const locale of ['en', 'ar', 'de', 'es', 'fr', 'ja', 'pt_BR', 'ru', 'zh_CN']) {
  it(`has every message in ${locale}, with its placeholders and plurals`, () => {
    const messages = messagesIn(locale);
    assert.equal(messages.language, locale.replace('_', '-'));
    const names = namesFor(messages.language);
    assert.deepEqual(Object.keys(messages).sort(), names.map(([name]) => name).sort());
    for (const [name, original] of names) {
      assert.deepEqual(placeholders(messages[name]), placeholders(english[original]), name);
      if (locale !== 'en' && english[original].length > 20) {
        assert.notEqual(messages[name], english[original]);
      }
    }
    assert.ok(messages.description.length <= STORE_DESCRIPTION_LIMIT);
  });
}

it('has no language that the test above leaves out', () => {
  assert.equal(readdirSync(folder).length, 9);
});

const threats = await serveThreats({ entries: ['a.test', 'b.test', 'c.test'] });
const build = await buildExtension();

/** Chromium on Linux takes its language from the environment. */
function chromiumIn(language) {
  return {
    ...CHROMIUM,
    install(setup) {
      process.env.LANGUAGE = language;
      return CHROMIUM.install(setup);
    },
  };
}

for (const [language, direction, size] of [
  ['de', 'ltr', /\d\.003 Einträge/],
  ['ar', 'rtl', /.003\u2069 إدخالات|٠٠٣\u2069 إدخالات/],
]) {
  inBrowsers([chromiumIn(language)], { build, link: threats.link }, (browser) => {
    it(`shows every page in ${language}, within 320 pixels`, async () => {
      const tab = await browser.newTab();
      await tab.page.setViewport({ width: 320, height: 600 });
      await browser.ask(
        'addSites',
        'blockedSites',
        `${'long'.repeat(15)}.test/${'path'.repeat(30)}`,
      );
      for (const [page, selector] of [
        ['welcome.html', '#done'],
        [`offer.html#${threats.link.replace('/#', '/other/#')}`, '#question'],
        ['options.html#sites', '#blockedSites-rows li'],
        ['options.html#check', '#url'],
        ['options.html#requests', '#request-rows li'],
        ['options.html#lists', '#list-rows li'],
      ]) {
        tab.enter(browser.address(page));
        await tab.showsPage(browser.address(page));
        await shows(tab, selector);
        if (selector === '#url') {
          await submit(tab, '#url', threats.path());
          await shows(tab, '.steps');
        }
        const layout = await tab.page.evaluate(() => {
          const { lang, dir, scrollWidth, clientWidth } = document.documentElement;
          return [lang, dir, scrollWidth - clientWidth];
        });
        assert.deepEqual(layout, [language, direction, 0], page);
      }
      assert.match(await tab.page.$eval('#list-rows', (list) => list.textContent), size);
    });
  });
}
