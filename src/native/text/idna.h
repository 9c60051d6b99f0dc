// International host names through ICU, set up to agree with browsers.
#pragma once

#include <stddef.h>

// An `idna_function`. Safe from any thread.
size_t idna_to_ascii(const char *label, size_t length, char *ascii, size_t capacity);
