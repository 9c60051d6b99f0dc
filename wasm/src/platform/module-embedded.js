// The WebAssembly module from inside the JavaScript, so that no bundler has a file to copy.
import { fromBase64 } from '#platform';
import moduleBase64 from '../../generated/module.js';

/** @type {WebAssembly.Module | undefined} */
let compiled;

export function compiledModule() {
  compiled ??= new WebAssembly.Module(fromBase64(moduleBase64));
  return compiled;
}
