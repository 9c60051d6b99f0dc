// The WebAssembly module for workerd, which compiles only what is uploaded as a file.
// @ts-expect-error: TypeScript knows no such imports.
import compiled from '../../generated/urlsieve.wasm';

/** @returns {WebAssembly.Module} */
export function compiledModule() {
  return compiled;
}
