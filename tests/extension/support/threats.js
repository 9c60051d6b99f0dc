// A served list, and names that each test can have to itself.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { open } from 'urlsieve';
import { mustRun, scratch } from '../../support/command.js';
import { writeFeed } from '../../support/lists.js';
import { serveStatic } from '../../support/static-server.js';

const POOL = 1000;
const pool = (name) => Array.from({ length: POOL }, (_, i) => `${name}-${i}.test`);

/** A feed of today's reports, whose sites are listed whole. */
function reports(urls) {
  const rows = urls.map((url) => `${new Date().toISOString()},${url}`);
  return `[feed reports]
location = ${writeFeed('reports.csv', ['date,url', ...rows])}
category = phishing
widen = yes
`;
}

/**
 * `newest()` hosts and `path()`s are published by name, `older()` and `olderPath()` only in the filter.
 * Each call gives a name that was not given before.
 */
export async function serveThreats({
  name = 'Test list',
  entries = [],
  widened = [],
  args = [],
} = {}) {
  const folder = join(scratch(), 'list');
  const config = join(scratch(), 'feeds.ini');
  const paths = pool('shared').map((host) => `${host}/kit`);
  const olderPaths = pool('hacked').map((host) => `${host}/kit`);
  writeFileSync(
    config,
    `[feed open-feed]
location = ${writeFeed('open.txt', [...pool('newest'), ...paths, ...entries])}
category = phishing
[feed vendor]
location = ${writeFeed('vendor.txt', [...pool('older'), ...olderPaths])}
category = malware
redistribute = no
${widened.length > 0 ? reports(widened) : ''}`,
  );
  const details = ['--name', name, '--contact', 'mailto:appeals@lists.example'];
  mustRun(['build', '--config', config, '--list', folder, ...details, ...args]);
  const server = await serveStatic(folder);
  let filter = await open(folder, { autoUpdate: false });

  let count = 0;
  let tried = 0;
  function unlisted(isHit) {
    for (;;) {
      const host = `fine-${tried++}.test`;
      if (filter.mayMatch(host) === isHit) return host;
    }
  }
  return {
    server,
    folder,
    link: server.link,
    newest: () => `newest-${count++}.test`,
    older: () => `older-${count++}.test`,
    path: () => paths[count++],
    olderPath: () => olderPaths[count++],
    clean: () => unlisted(false),
    falseHit: () => unlisted(true),
    /** Publishes a new version, with `command` being add or remove. */
    async publish(command, ...changed) {
      mustRun([command, '--list', folder, ...changed]);
      filter = await open(folder, { autoUpdate: false });
    },
    /** Keeps the list's server from answering, until the function that this returns is called. */
    hang() {
      let resume;
      const resumed = new Promise((resolve) => {
        resume = resolve;
      });
      server.intercept = () => resumed.then(() => false);
      return () => {
        server.intercept = undefined;
        resume();
      };
    },
    /** Runs `action` while the list's server answers only with errors. */
    async whileDown(action) {
      server.intercept = (_, response) => response.writeHead(503).end();
      try {
        return await action();
      } finally {
        server.intercept = undefined;
      }
    },
  };
}
