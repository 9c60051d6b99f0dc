// deploy/nginx.conf in a real nginx, with only its port and paths changed.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { get } from 'node:https';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { open } from 'urlsieve';
import { buildList, listInfo, root, scratch } from '../support/command.js';
import { testHosting } from './hosting-contract.js';
import { eventually, filesIn, freePort, manyHosts, rawStatus } from './support.js';

const certificates = scratch();
const REQUEST = 'req -x509 -newkey ed25519 -nodes -subj /CN=lists.example';
execFileSync('openssl', `${REQUEST} -keyout privkey.pem -out fullchain.pem`.split(' '), {
  cwd: certificates,
  stdio: 'ignore',
});

/** It also listens without TLS, since fetch would not trust the certificate. */
async function startNginx(list, { token } = {}) {
  const prefix = scratch();
  const [port, socketPath] = [await freePort(), join(prefix, 'tls')];
  const site = readFileSync(join(root, 'deploy/nginx.conf'), 'utf8')
    .replace('listen 443', `listen 127.0.0.1:${port}; listen unix:${socketPath}`)
    .replaceAll('/etc/urlsieve', certificates)
    .replace('/var/lib/urlsieve/main', list)
    .replace(/# (if .*)TOKEN(.*)/, token ? `$1${token}$2` : '');
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'];
  writeFileSync(
    join(prefix, 'nginx.conf'),
    `daemon off; pid pid; user ${userInfo().username}; error_log stderr; events {}
     http { access_log access.log; ${temporary.map((name) => `${name}_temp_path tmp;`).join('')}
     ${site} }`,
  );
  const child = spawn('nginx', ['-p', prefix, '-c', 'nginx.conf'], {
    env: { PATH: `${process.env.PATH}:/usr/sbin` },
  });
  const errors = text(child.stderr);
  const url = `http://127.0.0.1:${port}/`;
  await eventually(async () => {
    if (child.exitCode !== null) assert.fail(await errors);
    return fetch(url).catch(() => false);
  });
  const stop = async () => {
    child.kill();
    return (await errors) + readFileSync(join(prefix, 'access.log'), 'utf8');
  };
  return { url, port, socketPath, link: `${url}#key=${listInfo(list).key}`, stop };
}

testHosting(startNginx);

test('it speaks TLS, and compresses the hosts but not the buckets', async (t) => {
  const list = buildList(manyHosts(3000));
  const { socketPath, stop } = await startNginx(list);
  t.after(stop);
  const encodingOf = async (folder) => {
    const request = get({
      socketPath,
      path: `/${filesIn(list, folder)[0]}`,
      headers: { host: 'lists.example', 'accept-encoding': 'gzip', connection: 'close' },
      ca: readFileSync(join(certificates, 'fullchain.pem')),
    });
    const [response] = await once(request, 'response');
    assert.equal(response.resume().statusCode, 200);
    return response.headers['content-encoding'];
  };
  assert.equal(await encodingOf('hosts'), 'gzip');
  assert.equal(await encodingOf('buckets'), undefined);
});

test('it logs no bucket, present or missing', async (t) => {
  const list = buildList(['bad.example']);
  const nginx = await startNginx(list);
  t.after(nginx.stop);
  assert.equal(await rawStatus(nginx, `/${filesIn(list, 'buckets')[0]}`), 200);
  assert.equal(await rawStatus(nginx, `/buckets/${'0'.repeat(32)}.bucket`), 404);
  assert.doesNotMatch(await nginx.stop(), /bucket/);
});

test('a private list answers only to the token in its link', async (t) => {
  const list = buildList(['bad.example']);
  const nginx = await startNginx(list, { token: 's3cret' });
  t.after(nginx.stop);
  for (const path of ['', 'index.html', 'manifest.json', filesIn(list, 'buckets')[0]]) {
    const statusWith = (query) => rawStatus(nginx, `/${path}${query}`);
    const statuses = await Promise.all(['', '?token=other', '?token=s3cret'].map(statusWith));
    assert.deepEqual(statuses, [401, 401, 200], path);
  }
  await assert.rejects(open(nginx.link), { code: 'network' });
  const client = await open(nginx.link.replace('#', '?token=s3cret#'), { autoUpdate: false });
  assert.equal((await client.check('bad.example')).verdict, 'listed');
});
