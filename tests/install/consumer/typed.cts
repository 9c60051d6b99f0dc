import urlsieve = require('urlsieve');

export const canonical: string | null = urlsieve.canonicalize('bad.example');
// @ts-expect-error
urlsieve.canonicalize(1);
