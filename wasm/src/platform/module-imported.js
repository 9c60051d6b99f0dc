// The WebAssembly modules for workerd, which compiles only what is uploaded as a file.
// @ts-expect-error: TypeScript knows no such imports.
import filters from '../../generated/filters.wasm';
// @ts-expect-error: as above.
import lists from '../../generated/urlsieve.wasm';

/** @returns {WebAssembly.Module} */
export const compiledModule = () => lists;

/** @returns {WebAssembly.Module} */
export const compiledFilterModule = () => filters;
