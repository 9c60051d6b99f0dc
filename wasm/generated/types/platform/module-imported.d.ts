/** @returns {WebAssembly.Module} */
export function compiledModule(): WebAssembly.Module;
