// The WebAssembly modules from inside the JavaScript, so that no bundler has a file to copy.
import { fromBase64 } from '#platform';
import filtersBase64 from '../../generated/filter-module.js';
import listsBase64 from '../../generated/module.js';

/** @type {WebAssembly.Module | undefined} */
let lists;
/** @type {WebAssembly.Module | undefined} */
let filters;

export function compiledModule() {
  lists ??= new WebAssembly.Module(fromBase64(listsBase64));
  return lists;
}

export function compiledFilterModule() {
  filters ??= new WebAssembly.Module(fromBase64(filtersBase64));
  return filters;
}
