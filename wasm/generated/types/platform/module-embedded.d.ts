export function compiledModule(): WebAssembly.Module;
export function compiledFilterModule(): WebAssembly.Module;
