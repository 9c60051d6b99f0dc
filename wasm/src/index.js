export { BloomFilter, CountingBloomFilter, ScalableCountingBloomFilter } from './bloom.js';
export { EntrySet } from './entry-set.js';
export { ListError } from './errors.js';
export { open } from './list.js';
export { canonicalize } from './url.js';
export { UrlFilter } from './url-filter.js';

/**
 * @typedef {import('./list.js').List} List
 * @typedef {import('./list.js').OpenOptions} OpenOptions
 * @typedef {import('./list.js').CheckOptions} CheckOptions
 * @typedef {import('./list.js').Result} Result
 * @typedef {import('./list.js').Step} Step
 * @typedef {import('./cache.js').Cache} Cache
 */
