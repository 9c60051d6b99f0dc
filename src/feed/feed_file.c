#include "feed/feed_file.h"

#include "feed/fetch/location.h"
#include "feed/formats/formats.h"

#include <stdio.h>

bool feed_file_check_options(const struct feed_source *source, struct problem *problem) {
    struct reading reading = {.source = source, .problem = problem, .label = "format"};
    return format_check_name(&reading);
}

static bool is_packaging(const char *path) {
    static const char *const prefixes[] = {".",       "readme",  "license",   "licence",
                                           "copying", "notice.", "changelog", "thumbs.db"};
    struct span name = location_base_name(path);
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        if (span_starts_with_any_case(name, span_of(prefixes[i]))) {
            return true;
        }
    }
    return strstr(path, "/.git/") != NULL;
}

static bool is_office_part(const char *path) {
    return strcmp(path, "[Content_Types].xml") == 0 || strcmp(path, "mimetype") == 0 ||
           strncmp(path, "xl/", 3) == 0 || strncmp(path, "docProps/", 9) == 0;
}

static bool read_file(void *context, struct unpacked *file) {
    struct reading *reading = context;
    const char *member = unpacked_member(file);
    if (member && is_office_part(member)) {
        return reading_fail(reading, FEED_AMBIGUOUS, 0,
                            "this is an office document; save it as CSV");
    }
    if (member && is_packaging(member)) {
        return true;
    }
    reading->member = member;
    bool ok = reading->purpose == FOR_SUFFIXES ? suffixes_read_file(reading, file)
                                               : format_read_file(reading, file);
    reading->member = NULL;
    return ok;
}

bool feed_file_read_all(struct reading *reading, int descriptor, const char *stored_plan,
                        struct feed_outcome *outcome) {
    (void)stored_plan;
    struct problem cause;
    struct unpack_request request = {descriptor, read_file, reading, FEED_MAX_BYTES,
                                     .problem = &cause};
    reading->unpacking = &request;
    if (!unpack(&request)) {
        input_fail_unpacking(reading);
    }
    reading->unpacking = NULL;
    *outcome = (struct feed_outcome){.format = reading->format};
    snprintf(outcome->plan, sizeof outcome->plan, "%s", reading->format);
    return reading->status == FEED_OK;
}
