#pragma once

// Marks a function that few checks or keys need, and is compiled for size: unrolled and inlined,
// such code would add kilobytes to the WebAssembly module.
#ifdef __clang__
#define COMPACT __attribute__((cold, noinline, minsize))
#else
#define COMPACT __attribute__((cold, noinline))
#endif

// The opposite, for what every check runs and for what is shorter than a call to it.
#define ALWAYS_INLINE __attribute__((always_inline)) static inline
