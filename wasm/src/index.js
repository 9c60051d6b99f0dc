export { BloomFilter, CountingBloomFilter, ScalableCountingBloomFilter } from './bloom.js';
export { EntrySet } from './entry-set.js';
export { ListError } from './errors.js';
export { open } from './list.js';
export { canonicalize } from './url.js';
export { UrlFilter } from './url-filter.js';

/**
 * @typedef {import('./list.js').List} List
 * @typedef {List['info']} ListInfo
 * @typedef {import('./list.js').OpenOptions} OpenOptions
 * @typedef {import('./list.js').CheckOptions} CheckOptions
 * @typedef {import('./list.js').Result} Result
 * @typedef {Result['verdict']} Verdict
 * @typedef {import('./confirmer.js').Category} Category
 * @typedef {import('./list.js').Step} Step
 * @typedef {import('./errors.js').ListErrorCode} ListErrorCode
 * @typedef {import('./entry-set.js').Rejection} Rejection
 * @typedef {import('./cache.js').Cache} Cache
 */
