// The formats of feeds: how each is recognised, and its reader.
#pragma once

#include "feed/formats/input.h"

enum {
    SURVEY_LINES = 1000 // how many lines are looked at to recognise a format
};

// Whether the source's format, if it gives one, exists.
bool format_check_name(struct reading *reading);

// An `unpacked_function` that reads the file in whatever format it has.
bool format_read_file(struct reading *reading, struct unpacked *file);

// lines.c
bool lines_is_comment(struct span line);
// The format whose rules most lines are, or NULL.
const char *lines_rule_format(const struct input *input);
// Refuses a list whose lines are columns with only blanks between them.
bool lines_check_one_column(const struct input *input);
bool lines_read(struct input *input);

// prose.c
bool prose_is_report(const struct input *input);
bool prose_read(struct input *input);

// table.c
// "csv", "tsv" or NULL. It refuses what could as well be a list of URLs with commas.
const char *table_format(const struct input *input);
bool table_read(struct input *input);

// json.c
bool json_is_document(const struct input *input);
bool json_read(struct input *input);

// suffixes.c
bool suffixes_read_file(struct reading *reading, struct unpacked *file);
