export function compiledModule(): WebAssembly.Module;
