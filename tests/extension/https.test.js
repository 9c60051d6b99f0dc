// As deployed: the sites speak HTTPS, and the list is behind deploy/nginx.conf and a redirect.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { createHash, createPublicKey } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { after, it } from 'node:test';
import { freePort } from '../server/support.js';
import { listInfo, root, scratch } from '../support/command.js';
import { CHROMIUM, inBrowsers } from './support/browsers.js';
import { buildExtension } from './support/package.js';
import { serveThreats } from './support/threats.js';
import { until } from './support/until.js';
import { startWeb } from './support/web.js';

const folder = scratch();
const REQUEST =
  'req -x509 -newkey rsa:2048 -nodes -subj /CN=lists.test -keyout privkey.pem -out fullchain.pem';
execFileSync('openssl', REQUEST.split(' '), { cwd: folder, stdio: 'ignore' });
const tls = {
  key: readFileSync(join(folder, 'privkey.pem')),
  cert: readFileSync(join(folder, 'fullchain.pem')),
};
const publicKey = createPublicKey(tls.key).export({ type: 'spki', format: 'der' });
const trustedKey = createHash('sha256').update(publicKey).digest('base64');

const web = await startWeb({ tls });
const threats = await serveThreats();
const port = await freePort();

const site = readFileSync(join(root, 'deploy/nginx.conf'), 'utf8')
  .replace('listen 443', `listen 127.0.0.1:${port}`)
  .replaceAll('/etc/urlsieve', folder)
  .replace('/var/lib/urlsieve/main', threats.folder);
const oldAddress = `server {
  listen 127.0.0.1:${port} ssl; server_name old.test;
  ssl_certificate fullchain.pem; ssl_certificate_key privkey.pem;
  add_header Access-Control-Allow-Origin "*";
  return 301 https://lists.test:${port}$request_uri;
}`;
const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
  (name) => `${name}_temp_path tmp;`,
);
writeFileSync(
  join(folder, 'nginx.conf'),
  `daemon off; pid pid; user ${userInfo().username}; error_log stderr; events {}
   http { access_log off; ${temporary.join('')} ${site} ${oldAddress} }`,
);
const nginx = spawn('nginx', ['-p', folder, '-c', 'nginx.conf'], {
  env: { PATH: `${process.env.PATH}:/usr/sbin` },
  stdio: 'ignore',
});
after(() => nginx.kill());
await until(() => fetch(`http://127.0.0.1:${port}/`));

const link = `https://old.test:${port}/#key=${listInfo(threats.folder).key}`;

inBrowsers([CHROMIUM], { build: await buildExtension(), link, trustedKey }, (browser) => {
  it('stops a newest host before its request, and confirms an older one', async () => {
    const [newest, older] = [threats.newest(), threats.older()];
    assert.equal((await browser.warned(web.url(newest))).kind, 'phishing');
    assert.deepEqual(web.reached(newest), []);
    assert.equal((await browser.warned(web.url(older))).kind, 'malware');
    assert.ok(web.reached(older).length <= 1);
  });

  it('posts a form to a false hit once', async () => {
    const host = threats.falseHit();
    const tab = await browser.open(web.url(threats.clean()));
    await tab.post(web.url(host));
    assert.equal((await browser.ask('explain', host)).lists[0].result.verdict, 'clean');
    await tab.showsPage(web.url(host));
    assert.deepEqual(
      web.reached(host).map(({ method }) => method),
      ['POST'],
    );
  });

  it('takes an update through the redirect', async () => {
    const host = threats.clean();
    await threats.publish('add', host);
    await browser.ask('updateLists');
    assert.equal((await browser.warned(web.url(host))).kind, 'other');
    assert.deepEqual(web.reached(host), []);
    assert.deepEqual(threats.server.requests, [], 'all came from nginx');
  });
});
