// STIX and MISP. See samples.js for what a sample holds.
const A = 'https://one.example/a';
const B = 'https://two.example/b';
const both = [A, B];
const json = JSON.stringify;
const indicator = (pattern, more) => ({ type: 'indicator', pattern, ...more });
const domain = (name, more) => indicator(`[domain-name:value = '${name}']`, more);
const bundle = (...objects) => json({ type: 'bundle', objects });
const manifest = json({
  '5e2f1a7c-0000-4000-8000-000000000001': { info: 'Kit', date: '2026-01-01' },
});

export const stix = {
  comparisons: {
    feed: bundle(
      indicator(`[url:value IN ('${A}', '${B}')]`),
      indicator("[domain-name:value != 'a.example']"),
      indicator("[domain-name:value NOT IN ('a.example')]"),
      indicator("[file:name = 'b.zip']"),
      domain('d.example', { indicator_types: ['benign'] }),
      indicator("[url:value='https://one.example/it\\'s']", {
        valid_until: '2999-01-01T00:00:00Z',
      }),
      { type: 'url', value: 'https://e.example/' },
    ),
    lists: [...both, "https://one.example/it's"],
  },
  'of conditions joined by AND, the narrowest': {
    feed: bundle(
      indicator(`[url:value = '${A}'] AND [domain-name:value = 'one.example'] WITHIN 5 SECONDS`),
      indicator("[ipv4-addr:value = '203.0.113.5' AND domain-name:value = 'three.example']"),
      indicator(
        "[domain-name:value = 'four.example' AND domain-name:resolves_to_refs[*].value = '203.0.113.6']",
      ),
      indicator(
        "[network-traffic:dst_ref.value = '203.0.113.7' AND network-traffic:dst_port = 443]",
      ),
      indicator(
        `[(domain-name:value = 'two.example' AND url:value = '${B}') OR domain-name:value = 'five.example']`,
      ),
    ),
    lists: [...both, 'three.example', 'four.example', '203.0.113.7', 'five.example'],
  },
  'conditions that a list cannot hold': {
    feed: bundle(
      indicator("[file:hashes.'SHA-256' = 'ab'] AND [domain-name:value = 'a.example']"),
      indicator("[domain-name:value = 'b.example' AND url:value LIKE '%/kit/%']"),
      indicator(
        "[network-traffic:dst_ref.value = 'c.example' AND network-traffic:extensions.'http-request-ext'.request_value = '/kit']",
      ),
      indicator("[file:name = 'x' OR domain-name:value = 'one.example']"),
    ),
    lists: ['one.example'],
    skips: /b.example.*further conditions/,
  },
  'versions in any order': {
    feed: bundle(
      domain('a.example', {
        id: 'indicator--1',
        modified: '2026-01-01T00:00:00.5Z',
        revoked: true,
      }),
      domain('a.example', { id: 'indicator--1', modified: '2026-01-01T00:00:00Z' }),
      domain('typo.example', { id: 'indicator--2', modified: '2026-01-01T00:00:00Z' }),
      domain('one.example', { id: 'indicator--2', modified: '2026-01-02T00:00:00Z' }),
      domain('one.example', { id: 'indicator--3', revoked: true }),
    ),
    lists: ['one.example'],
  },
};

export const misp = {
  attributes: {
    feed: json({
      response: [
        {
          Event: {
            Attribute: [
              { type: 'domain|ip', value: 'one.example|203.0.113.5', to_ids: true },
              { type: 'url', value: B, to_ids: '1' },
              { type: 'domain', value: 'a.example', to_ids: true, deleted: true },
            ],
            ShadowAttribute: [{ type: 'domain', value: 'b.example', to_ids: true }],
          },
        },
      ],
    }),
    lists: ['one.example', B],
  },
  'paths without a host': {
    feed: json({
      Attribute: ['gate.php', '/gate.php', 'kit.zip', 'panel.php/in', 'one.example/a', B].map(
        (value) => ({ type: 'uri', value, to_ids: true }),
      ),
    }),
    lists: both,
    skips: /gate.php: not a web indicator/,
  },
  "a feed's manifest": { feed: manifest, refuses: /MISP feed's manifest.*UUID.json/ },
};
