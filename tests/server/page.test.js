// The list's page, as a build writes it and as a browser without the extension shows it.
import assert from 'node:assert/strict';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, describe, test } from 'node:test';
import { launchChromium } from '../../scripts/chromium.js';
import { buildList, listInfo, mustRun, scratch } from '../support/command.js';
import { startServer } from '../support/serve.js';
import { serveStatic } from '../support/static-server.js';
import { listOfCategories, WIDENED, WRAPPED } from './lookup-list.js';
import { filesIn, manyHosts } from './support.js';

const MARKUP = `</title>"'><img src=x onerror=alert(1)><script>alert(2)</script> @key@ &amp;`;
const pageFile = (list) => join(list, 'public/index.html');

/** Two feeds with one credit, and 1,205 entries. */
function listWith({ credit = 'Example Feeds (CC0)', ...settings }, options) {
  const folder = scratch();
  writeFileSync(join(folder, 'a'), manyHosts(1204).join('\n'));
  writeFileSync(join(folder, 'b'), 'bad.example/login\n');
  const section = (name) =>
    `[feed ${name}]\nlocation = ${name}\ncategory = phishing\ncredit = ${credit}\n`;
  writeFileSync(join(folder, 'feeds.ini'), section('a') + section('b'));
  const args = Object.entries(settings).flatMap(([name, value]) => [`--${name}`, value]);
  const list = join(folder, 'list');
  mustRun(['build', '--config', join(folder, 'feeds.ini'), '--list', list, ...args], options);
  return list;
}

test("a damaged page is repaired, and an operator's own is left alone", () => {
  const list = buildList(['bad.example']);
  writeFileSync(pageFile(list), '');
  mustRun(['add', '--list', list, 'worse.example']);
  assert.match(readFileSync(pageFile(list), 'utf8'), /2 dangerous sites and pages/);

  writeFileSync(pageFile(list), '<h1>Our list</h1>');
  mustRun(['add', '--list', list, 'worst.example']);
  assert.equal(readFileSync(pageFile(list), 'utf8'), '<h1>Our list</h1>');
});

describe('in Chromium', { timeout: 200_000 }, async () => {
  const list = listWith({
    name: 'Acme threats',
    contact: 'mailto:abuse@acme.example',
    extension: 'https://acme.example/get?a=1&b=2',
  });
  const server = await startServer(list);
  const browser = await launchChromium();
  after(() => browser.close());

  async function visit(t, link, prepare) {
    const page = await browser.newPage();
    const [requests, errors] = [[], []];
    page.on(
      'request',
      (request) => request.url().startsWith('data:') || requests.push(request.url()),
    );
    page.on('pageerror', (error) => errors.push(error.message));
    page.on(
      'console',
      (message) => /Content.Security/.test(message.text()) && errors.push(message.text()),
    );
    t.after(async () => {
      await page.close();
      assert.deepEqual(errors, []);
    });
    await prepare?.(page);
    await page.goto(link);
    // biome-ignore lint/performance/useDomNodeTextContent: only what is visible counts
    const shown = (selector = 'body') => page.$eval(selector, (node) => node.innerText);
    async function check(url) {
      await page.locator('#url').fill(url);
      await page.keyboard.press('Enter');
      await page.waitForSelector('#answer .notice');
      return shown('#answer');
    }
    return { page, requests, shown, check };
  }

  test('it says what the list is and how to use it, and loads nothing more', async (t) => {
    const { page, requests, shown } = await visit(t, server.link);
    await page.click('summary');
    const text = await shown();
    assert.match(
      text,
      /^Acme threats\s+A list of 1,205 dangerous sites and pages, updated (just now|\d minutes? ago)/,
    );
    assert.equal(text.split('Example Feeds (CC0)').length, 2, 'one credit');
    assert.match(text, /Appeals go to abuse@acme\.example/);
    assert.match(text, /you trust that host/);
    assert.ok(text.includes(`await open(\n  "${server.link}",`));
    assert.doesNotMatch(
      text,
      /out of date|incomplete|does not fit|Add this list|no contact|HTTPS|Ask whoever/,
    );
    assert.equal(
      await page.$eval('#get-extension', ({ href }) => href),
      'https://acme.example/get?a=1&b=2',
    );
    assert.deepEqual(requests, [server.link]);
  });

  test('the box answers without sending the URL, and starts an appeal', async (t) => {
    const { page, requests, check } = await visit(t, server.link);
    assert.match(await check('https://good.example/secret'), /^Not on this list/);
    assert.match(await check('not a link'), /not a web address/);
    assert.match(
      await check(' www.BAD.example/login?secret '),
      /^Do not open.*fake site.*bad\.example\/login/s,
    );
    const appeal = new URL(await page.$eval('#answer a', ({ href }) => href));
    assert.equal(appeal.pathname, 'abuse@acme.example');
    assert.match(appeal.searchParams.get('body'), /Acme threats.*bad\.example\/login/s);
    assert.equal(page.url(), server.link);
    assert.deepEqual(
      requests.filter((url) => !url.startsWith(server.url) || /secret|bad\./.test(url)),
      [],
    );
  });

  test('it finds a listed link as people paste it: wrapped, defanged or in a sentence', async (t) => {
    const { check } = await visit(t, (await startServer(listOfCategories())).link);
    assert.match(await check(WRAPPED), /^Do not open.*Leads to\s+http:\/\/malware\.example/s);
    assert.match(await check('hxxps://scam[.]example/'), /^Do not open/);
    assert.match(await check('https://good.example/ or (https://scam.example).'), /^Do not open/);
    assert.match(
      await check(WIDENED.other),
      /^Do not open this link\. A page on this site was reported/,
    );
  });

  test('a second try sees a delisting, and a host in trouble never gives "not on this list"', async (t) => {
    const changing = buildList(['first.example', 'second.example', 'third.example']);
    const host = await startServer(changing);
    const { check } = await visit(t, host.link);
    assert.match(await check('first.example'), /^Do not open/);
    mustRun(['remove', '--list', changing, 'first.example']);
    assert.match(await check('http://first.example'), /^Not on this list/);
    mustRun(['add', '--list', changing, 'new.example']);
    for (const path of filesIn(changing, 'buckets')) rmSync(join(changing, 'public', path));
    assert.match(await check('new.example'), /may be listed/);
    await host.stop();
    assert.match(await check('good.example'), /could not be checked/);
  });

  test("the operator's and the feeds' text stays text", async (t) => {
    const contact = 'javascript:alert(3)';
    const hostile = await startServer(listWith({ name: MARKUP, credit: MARKUP, contact }));
    const { page, shown, check } = await visit(t, `${hostile.url}?<b>#key=${MARKUP}`);
    assert.deepEqual(
      [await shown('h1'), await shown('#sources li'), await shown('#contact')],
      [MARKUP, MARKUP, contact],
    );
    assert.ok((await page.title()).startsWith(MARKUP));
    assert.match(await check('h1.example'), /^Do not open/);
    assert.deepEqual(
      await page.$$eval('img, b, script, a', (all) => all.map((node) => node.id || node.tagName)),
      ['urlsieve-add', 'SCRIPT'],
    );
  });

  test('it works in a folder of another host, behind a ?token=', async (t) => {
    const host = await serveStatic(list);
    t.after(host.close);
    host.intercept = (request, response) => {
      if (!/^\/main\/.*\?token=s3cret$/.test(request.url)) return response.writeHead(401).end();
      request.url = request.url.slice('/main'.length);
    };
    const ending = `?token=s3cret#key=${listInfo(list).key}`;
    const { page, shown, check } = await visit(t, `${host.url}main/index.html${ending}`);
    assert.match(await check('h1.example'), /^Do not open/);
    await page.click('summary');
    assert.ok((await shown('pre')).includes(`"${host.url}main/${ending}"`));
  });

  test('on plain HTTP off loopback, it says why the box is off', async (t) => {
    const { page, shown } = await visit(t, server.link.replace('127.0.0.1', 'lists.test'));
    assert.match(await shown(), /Get the extension.*came without HTTPS/s);
    assert.ok(await page.$eval('#url', ({ disabled }) => disabled));
  });

  test("a link without the list's key is not completed, but an owner can still check", async (t) => {
    const { page, shown, check } = await visit(t, server.url);
    await page.click('summary');
    assert.match(await shown(), /This link is incomplete/);
    assert.ok(!(await shown()).includes(listInfo(list).key));
    assert.match(await check('h1.example'), /^Do not open/);
    await page.goto(`${server.url}#key=${'A'.repeat(43)}`);
    await page.waitForSelector('#wrong-key', { visible: true });
    assert.doesNotMatch(await shown(), /incomplete|Get the extension/);
  });

  test('an old list with no contact and no extension says so', async (t) => {
    const old = await startServer(buildList(['bad.example'], { clock: '-3d' }));
    const text = await (await visit(t, old.link)).shown();
    assert.match(text, /1 dangerous site or page, updated 3 days ago.*out of date/s);
    assert.match(
      text,
      /Ask whoever sent you here where to get it.*Load unpacked.*names no contact/s,
    );
    assert.doesNotMatch(text, /Appeals go to|reports come from/);
  });

  test('without JavaScript it still describes the list', async (t) => {
    const { shown } = await visit(t, server.link, (page) => page.setJavaScriptEnabled(false));
    assert.match(await shown(), /1,205 dangerous.*updated on \d{4}-.*needs JavaScript/s);
  });

  test('on a phone it fits, and says where the extension runs', async (t) => {
    const { page, shown, check } = await visit(t, server.link, (page) =>
      page.emulate({
        viewport: { width: 320, height: 640 },
        userAgent: 'Mozilla/5.0 (Linux; Android 16) Chrome/150.0.0.0 Mobile Safari/537.36',
      }),
    );
    await check('bad.example/login');
    await page.click('summary');
    assert.match(await shown(), /Open this link on a computer/);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  });
});
