// `urlsieve export`, read by the real programs. The DNS servers have no upstream to ask.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { createSocket } from 'node:dgram';
import { Resolver } from 'node:dns/promises';
import { once } from 'node:events';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { StaticNetFilteringEngine } from '@gorhill/ubo-core';
import { buildList, listInfo, mustRun, run, scratch, verdicts } from '../support/command.js';
import { needsShared, sharedPath } from '../support/shared-data.js';

const CONTENT = 'bafybeibmhjbetv3qoacymso33arnzl3zk5mg7tscrt5szkelsr2b5wula4';
const list = buildList([
  'bad.example',
  'under_score.example',
  '-dash.shared.example',
  `${'a'.repeat(64)}.example`,
  'example.rpz-nsdname',
  'h.example/kit',
  'h.example/p?id=1',
  'h.example/a$b*c',
  'h.example/?m=user@mail.example',
  'bit.ly/AbC',
  `https://gateway.example/ipfs/${CONTENT}/login`,
  '203.0.113.7',
  'github.com',
  'removed.example',
]);
mustRun(['remove', '--list', list, 'removed.example']);

const exported = (format, from = list, ...args) =>
  mustRun(['export', '--list', from, '--format', format, ...args]);

function saved(format, from) {
  const path = join(scratch(), format);
  writeFileSync(path, exported(format, from));
  return path;
}

test('what a format cannot hold is left out and counted, and never widened', () => {
  const { stdout, stderr } = run(['export', '--list', list, '--format', 'hosts']);
  assert.deepEqual(stdout.trim().split('\n').sort(), [
    '0.0.0.0 -dash.shared.example',
    '0.0.0.0 bad.example',
    '0.0.0.0 under_score.example',
  ]);
  assert.match(
    stderr,
    /left out 6 .* paths.*\n.*left out 1 .* IP addresses.*\n.*left out 2 .* DNS cannot/,
  );
});

test('lines build the same list again', () => {
  const copy = buildList(exported('lines').trim().split('\n'));
  assert.equal(listInfo(copy).entries, listInfo(list).entries);
  assert.equal(exported('lines', copy), exported('lines'));
  assert.doesNotMatch(exported('lines'), /user@/);
});

test("uBlock's engine blocks what the list does, and no more", async () => {
  const engine = await StaticNetFilteringEngine.create();
  await engine.useLists([{ name: 'export', raw: exported('adblock') }]);
  const urls =
    `bad.example/ www.bad.example/x notbad.example/ 203.0.113.7/ removed.example/ github.com/
    h.example/ h.example/kit h.example/kit/a h.example/kit?a h.example/kitchen h.example/p?id=1&x h.example/p?id=12
    h.example/a$b*c h.example/a$bxc h.example/?m=other@mail.test h.example/?m=1 bit.ly/AbC bit.ly/abc bit.ly/AbC~d
    other.example/ipfs/${CONTENT}/login ${CONTENT}.ipfs.other.example/login other.example/ipfs/${CONTENT}/else`
      .split(/\s+/)
      .map((url) => `https://${url}`);
  const expected = verdicts(list, urls).map((verdict, i) => [urls[i], verdict === 'listed']);
  for (const type of ['main_frame', 'script']) {
    const isBlocked = (url) =>
      engine.matchRequest({ url, originURL: 'https://page.test/', type }) === 1;
    assert.deepEqual(
      urls.map((url) => [url, isBlocked(url)]),
      expected,
      type,
    );
  }
});

async function freePort() {
  const socket = createSocket('udp4').bind(0, '127.0.0.1');
  await once(socket, 'listening');
  const { port } = socket.address();
  socket.close();
  return port;
}

function unboundConfig(port, include, more = '') {
  const path = join(scratch(), 'unbound.conf');
  writeFileSync(
    path,
    `server:
      interface: 127.0.0.1@${port}
      username: ""
      chroot: ""
      pidfile: ""
      directory: ""
      use-syslog: no
      local-zone: "." refuse
      local-zone: "example." redirect
      local-data: "example. A 192.0.2.1"
    ${more}include: "${include}"\n`,
  );
  return path;
}

const DNS_SERVERS = {
  dnsmasq: (port, file) => [
    ...['--keep-in-foreground', '--no-resolv', '--no-hosts', '--pid-file=', '--bind-interfaces'],
    ...[
      '--listen-address=127.0.0.1',
      `--port=${port}`,
      '--address=/example/192.0.2.1',
      `--conf-file=${file}`,
    ],
  ],
  unbound: (port, file) => ['-d', '-c', unboundConfig(port, file)],
};

for (const [server, argumentsFor] of Object.entries(DNS_SERVERS)) {
  test(`${server} blocks the listed hosts, and those alone`, async (t) => {
    const port = await freePort();
    const child = spawn(server, argumentsFor(port, saved(server)), { stdio: 'inherit' });
    t.after(() => child.kill());
    const resolver = new Resolver({ timeout: 2000 });
    resolver.setServers([`127.0.0.1:${port}`]);
    const answer = (name) => resolver.resolve4(name).then(String, ({ code }) => code);
    while ((await answer('ok.example')) !== '192.0.2.1' && child.exitCode === null)
      await setTimeout(50);
    const blocked = ['bad.example', 'www.bad.example', 'under_score.example'];
    const open = ['notbad.example', 'h.example', 'shared.example', 'removed.example'];
    assert.deepEqual(await Promise.all([...blocked, ...open].map(answer)), [
      ...blocked.map(() => 'ENOTFOUND'),
      ...open.map(() => '192.0.2.1'),
    ]);
  });
}

test('the policy zone loads, with each host and its subdomains', () => {
  const zone = execFileSync('named-checkzone', ['-q', '-D', 'rpz.test', saved('rpz')], {
    encoding: 'utf8',
  });
  const owners = zone.match(/^\S+(?=\.rpz\.test\.\s.*CNAME\s+\.$)/gm);
  const hosts = ['-dash.shared.example', 'bad.example', 'under_score.example'];
  assert.deepEqual(owners.sort(), hosts.flatMap((host) => [host, `*.${host}`]).sort());
});

test('the servers accept every name in the real feeds', needsShared, () => {
  const real = join(scratch(), 'list');
  const names = readdirSync(sharedPath('data/feeds')).filter((name) =>
    /links-ACTIVE1|domains-ACTIVE/.test(name),
  );
  mustRun(['build', ...names.map((name) => sharedPath('data/feeds', name)), '--list', real]);
  assert.ok(exported('hosts', real).split('\n').length > 100_000);
  execFileSync('dnsmasq', ['--test', `--conf-file=${saved('dnsmasq', real)}`], { stdio: 'pipe' });
  execFileSync('unbound-checkconf', [unboundConfig(5353, saved('unbound', real))]);
  execFileSync('named-checkzone', ['-q', 'threats.rpz.lists.example', saved('rpz', real)]);
});

test('entries that may not be redistributed need an option, and widened ones say what they are', () => {
  const cwd = scratch();
  const today = new Date().toISOString().slice(0, 10);
  writeFileSync(join(cwd, 'paid.txt'), 'secret.example\nboth.example\n');
  writeFileSync(
    join(cwd, 'open.csv'),
    `url,date\nboth.example,${today}\nhttps://kit.example/login,${today}\n`,
  );
  writeFileSync(
    join(cwd, 'feeds.ini'),
    '[feed paid]\nlocation = paid.txt\nredistribute = no\n[feed open]\nlocation = open.csv\nwiden = yes\ncredit = Open, CC0\n',
  );
  const mixed = join(cwd, 'list');
  mustRun(['build', '--config', 'feeds.ini', '--list', mixed], { cwd });
  const { stdout, stderr } = run(['export', '--list', mixed, '--format', 'dnsmasq']);
  assert.match(
    stdout,
    /^# .*Open, CC0\naddress=\/both.example\/\n# Widened: a page .*\naddress=\/kit.example\/\n$/,
  );
  assert.match(stderr, /left out 1 .* may not be redistributed/);
  assert.match(exported('lines', mixed, '--include-private'), /^secret.example$/m);
});

test('a copy of public/ has nothing to export', () => {
  const { status, stderr } = run(['export', '--list', join(list, 'public'), '--format', 'lines']);
  assert.equal(status, 2);
  assert.match(stderr, /has no state\//);
});
