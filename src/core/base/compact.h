#pragma once

// Marks a function that runs once for a filter, not once for a key, and is compiled for size:
// unrolled and inlined, such code would add kilobytes to the WebAssembly module.
#define COMPACT __attribute__((cold, noinline))

// The opposite, for the few functions that every check runs.
#define ALWAYS_INLINE __attribute__((always_inline)) static inline
