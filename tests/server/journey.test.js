// From one command to a protected colleague.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, it } from 'node:test';
import { CHROMIUM, FIREFOX, inBrowsers } from '../extension/support/browsers.js';
import { buildExtension } from '../extension/support/package.js';
import { startWeb } from '../extension/support/web.js';
import { scratch } from '../support/command.js';
import { startServer } from '../support/serve.js';
import { eventually, manyHosts, matchedUrls, startMirror } from './support.js';

const web = await startWeb();
const reports = [...manyHosts(20), 'fake-bank.test'];
const mirror = await startMirror({ reports }, '[list]\nname = Acme threats\n');
const args = ['--config', mirror.config, '--every', '3s'];
const server = await startServer(join(scratch(), 'list'), { args });
after(() => server.stop());

inBrowsers([CHROMIUM, FIREFOX], { build: await buildExtension() }, (browser, kind) => {
  it('a click on the printed link leads to warnings, also for what is reported later', async () => {
    const tab = await browser.open(web.url('mail.test'));
    await tab.follow(server.link);
    await tab.showsText('h1', 'Acme threats');
    await tab.fillIn('#url', 'fake-bank.test');
    await tab.click('#submit');
    await tab.showsText('#answer', 'Do not open');
    await tab.click('#urlsieve-add');
    const offer = await browser.findTab('offer.html');
    await offer.showsText('#key', server.link.split('#key=')[1]);
    await offer.click('#add');
    await offer.showsText('h1', 'was added');
    assert.match((await browser.warned(web.url('fake-bank.test/login'))).text, /Acme threats/);

    const later = `later-in-${kind.name.toLowerCase()}.test`;
    await browser.open(web.url(later));
    reports.push(later);
    await eventually(async () => (await matchedUrls(server, [later])).length);
    await browser.ask('updateLists');
    await browser.warned(web.url(`${later}/pay`));
  });
});
