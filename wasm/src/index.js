export { ListError } from './errors.js';
export { BloomFilter, CountingBloomFilter, ScalableCountingBloomFilter } from './filters/bloom.js';
export { normalizeLink } from './list/link.js';
export { open } from './list/list.js';
export { EntrySet } from './match/entry-set.js';
export { canonicalize } from './match/url.js';
export { UrlFilter } from './match/url-filter.js';

/**
 * @typedef {import('./list/list.js').List} List
 * @typedef {List['info']} ListInfo
 * @typedef {import('./list/list.js').OpenOptions} OpenOptions
 * @typedef {import('./list/list.js').CheckOptions} CheckOptions
 * @typedef {import('./list/list.js').Result} Result
 * @typedef {Result['verdict']} Verdict
 * @typedef {import('./list/confirmer.js').Category} Category
 * @typedef {import('./list/list.js').Step} Step
 * @typedef {import('./errors.js').ListErrorCode} ListErrorCode
 * @typedef {import('./errors.js').ListErrorReason} ListErrorReason
 * @typedef {import('./errors.js').Failure} Failure
 * @typedef {import('./list/names.js').Newest} Newest
 * @typedef {import('./match/entry-set.js').Rejection} Rejection
 * @typedef {import('./list/cache.js').Cache} Cache
 */
