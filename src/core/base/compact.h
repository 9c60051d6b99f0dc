#pragma once

// Marks a function that runs once for a filter, not once for a key, and is compiled for size:
// unrolled and inlined, such code would add kilobytes to the WebAssembly module.
#define COMPACT __attribute__((cold, noinline))
