export { ListError } from './errors.js';
export { BloomFilter, CountingBloomFilter, ScalableCountingBloomFilter } from './filters/bloom.js';
export { normalizeLink } from './list/link.js';
export { open } from './list/open.js';
export { EntrySet } from './match/entry-set.js';
export { findUrls } from './match/links.js';
export { canonicalize, targetOf } from './match/url.js';
export { UrlFilter } from './match/url-filter.js';

/**
 * @typedef {import('./list/list.js').List} List
 * @typedef {import('./list/list.js').ListInfo} ListInfo
 * @typedef {import('./list/arguments.js').OpenOptions} OpenOptions
 * @typedef {import('./list/arguments.js').CheckOptions} CheckOptions
 * @typedef {import('./list/list.js').Result} Result
 * @typedef {Result['verdict']} Verdict
 * @typedef {import('./confirm/buckets.js').Category} Category
 * @typedef {import('./list/arguments.js').ScanOptions} ScanOptions
 * @typedef {import('./list/scan.js').ScanResult} ScanResult
 * @typedef {import('./match/links.js').FoundUrl} FoundUrl
 * @typedef {import('./list/list.js').Step} Step
 * @typedef {import('./list/list.js').Explanation} Explanation
 * @typedef {import('./errors.js').ListErrorCode} ListErrorCode
 * @typedef {import('./errors.js').ListErrorReason} ListErrorReason
 * @typedef {import('./errors.js').Failure} Failure
 * @typedef {import('./list/names.js').Newest} Newest
 * @typedef {import('./match/entry-set.js').Rejection} Rejection
 * @typedef {import('./list/cache.js').Cache} Cache
 */
