// Stands in for the package's `#module`, since the stores take Base64 code for obfuscation.

/** @type {WebAssembly.Module} */
let compiled;

/** Nothing in the package works before this resolves. */
export async function loadModule() {
  compiled ??= await WebAssembly.compileStreaming(fetch('/urlsieve.wasm'));
}

export const compiledModule = () => compiled;
