#include "session.h"

__attribute__((import_module("env"), import_name("label_to_ascii"))) size_t
label_to_ascii(const char *label, size_t length, char *ascii, size_t capacity);

struct url_parser parser = {.to_ascii = label_to_ascii};
struct sieve sieve;
struct buffer output;

// NULL when memory ran out.
EXPORT(output) const char *export_output(void) {
    return output.failed ? NULL : buffer_span(&output).data;
}

EXPORT(output_length) size_t export_output_length(void) {
    return output.length;
}

// Outputs the URL that a defanged text or a bare IPv6 address means, and nothing for any other.
EXPORT(meant_url) void export_meant_url(const char *text, size_t length) {
    append_meant_url(fresh_output(), (struct span){text, length});
}

EXPORT(canonicalize) bool export_canonicalize(const char *url, size_t length) {
    enum url_status status = url_canonicalize(&parser, (struct span){url, length}, fresh_output());
    output.failed |= status == URL_NO_MEMORY;
    return status == URL_OK || output.failed;
}
