// JSON and JSON Lines: STIX, MISP, or any other layout in which a field holds the threats.
#include "feed/formats/formats.h"
#include "feed/formats/json_records.h"
#include "feed/formats/misp.h"
#include "feed/formats/stix.h"
#include "feed/guess/words.h"
#include "feed/values/cell.h"

#include <stdlib.h>

enum {
    MAX_PREAMBLE_LINES = 30
};

struct json {
    struct reading *reading;
    struct columns *columns;
    bool has_stix, has_misp;
    size_t records;
    bool has_error, has_list;
};

static bool starts_json(struct span text) {
    text = span_trim(text);
    if (text.length < 2 || !is_one_of(text.data[0], "{[")) {
        return span_equals(text, SPAN("{")) || span_equals(text, SPAN("["));
    }
    // "[Adblock Plus]" and "[2001:db8::1]" open with a bracket too.
    struct span rest = span_trim(span_from(text, 1));
    size_t digits = 0;
    while (digits + 1 < rest.length && ascii_is_digit(rest.data[digits])) {
        digits++;
    }
    return is_one_of(rest.data[digits], digits ? "," : "\"{}[]/") ||
           span_starts_with(rest, SPAN("null"));
}

// Moves past the title, comments or code fence above the JSON, if that is what follows.
static bool skip_preamble(struct input *input) {
    for (size_t i = 0; i < MAX_PREAMBLE_LINES && input->text.length; i++, input->line++) {
        if (starts_json(input->text)) {
            return true;
        }
        struct span line = span_trim(span_take(&input->text, '\n'));
        if (line.length && !lines_is_comment(line) && cell_is_entry(input->reading, line, NULL)) {
            break;
        }
    }
    return false;
}

// A line such as `"whitelist": [` shows JSON that has lost its start, and must not pass for a list.
static bool has_json_key(struct input sample) {
    for (struct span line; sample.line < SURVEY_LINES && input_next_filled_line(&sample, &line);) {
        struct span before = span_take(&line, '"'), key = span_take(&line, '"');
        if (!before.length && key.length && span_starts_with(line, SPAN(":"))) {
            return true;
        }
    }
    return false;
}

bool json_is_document(const struct input *input) {
    struct input ahead = {input->reading, .text = input->text};
    return skip_preamble(&ahead) || has_json_key(input_sample(input));
}

static bool reports_error(const struct field *field) {
    if (words_any(field->name, " error errors message ")) {
        return field->value.length && !words_is(field->value, " false 0 ok success ");
    }
    return words_all(field->name, " status code ") && field->value.length == 3 &&
           is_one_of(field->value.data[0], "45");
}

static bool survey_record(void *context, const struct feed_row *record) {
    struct json *json = context;
    json->has_stix |= stix_is_record(record);
    json->has_misp |= misp_is_record(record);
    json->records += !record->is_aside;
    for (size_t i = 0; i < record->count && json->records <= 1; i++) {
        const struct field *field = &record->fields[i];
        json->has_error |= reports_error(field);
        json->has_list |=
            field->role == ROLE_THREAT || (field->in_list && field->role <= ROLE_THREAT);
    }
    columns_survey(json->columns, record);
    return true;
}

static bool read_plain(void *reading, const struct feed_row *record) {
    return feed_row_read(reading, record);
}

static bool read_stix(void *reading, const struct feed_row *record) {
    return stix_read_record(reading, record);
}

static bool read_misp(void *reading, const struct feed_row *record) {
    return misp_read_record(reading, record);
}

static bool read_surveyed(struct json *json, struct input *input) {
    struct reading *reading = json->reading;
    if (!reading->source->format && !reading->source->column) {
        reading->format = json->has_stix ? "stix" : json->has_misp ? "misp" : "json";
    }
    if (strcmp(reading->format, "json") != 0) {
        bool is_stix = strcmp(reading->format, "stix") == 0;
        return json_read_records(input, json->columns, false, is_stix ? read_stix : read_misp,
                                 reading);
    }
    // Such a reply often links to the service's own documentation.
    if (input->is_last && json->records <= 1 && json->has_error && !json->has_list) {
        struct span reply = span_trim(input->text);
        return reading_fail(reading, FEED_BROKEN, 0, "this is an error reply and not a feed: %.*s",
                            reading_excerpt_length(reply), reply.data);
    }
    return columns_choose(json->columns, input->is_last) &&
           json_read_records(input, json->columns, false, read_plain, reading) &&
           columns_finish(json->columns);
}

bool json_read(struct input *input) {
    struct json json = {input->reading, .columns = columns_new(input->reading)};
    if (!json.columns) {
        return reading_fail_memory(json.reading);
    }
    struct input sample = {input->reading, input->text, .is_last = true};
    if (skip_preamble(&sample)) {
        input->text = sample.text;
        input->line = sample.line;
    }
    sample.text = input->text;
    sample.line = input->line;
    bool ok = json_read_records(&sample, json.columns, !input->is_last, survey_record, &json) &&
              read_surveyed(&json, input);
    free(json.columns);
    return ok;
}
