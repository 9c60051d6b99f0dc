// How one file is read. The guesser makes a plan, and the readers only follow it.
//
// What must stay the same from build to build is stored as text, in clauses:
//     csv, separator ";", column "Phishing URL", verdict "Status"
// An archive's plan has the clauses of all its members.
#pragma once

#include "feed/formats/columns.h"

enum format {
    FORMAT_LINES,
    FORMAT_HOSTS,
    FORMAT_ADBLOCK,
    FORMAT_DNSMASQ,
    FORMAT_UNBOUND,
    FORMAT_RPZ, // the last that is read line by line
    FORMAT_REPORT,
    FORMAT_CSV,
    FORMAT_TSV,
    FORMAT_JSON,
    FORMAT_STIX,
    FORMAT_MISP,
    FORMAT_COUNT,
};

const char *format_name(enum format format);
bool format_from_name(const char *name, enum format *format);
// From a character, "tab" or "blank". A blank stands for any run of blanks.
bool separator_from_name(const char *name, char *separator);

struct plan {
    enum format format;
    uint64_t header_line; // a table's header, a list's title, or the last line above JSON; or 0

    // Lines:
    bool is_literal;   // the operator named the format, so headings and titles mean nothing
    bool has_bullets;  // a "-" or "*" at a line's start is no part of its host
    char sinkhole[64]; // the one live address that the feed sends all its names to

    // Tables:
    char separator;
    size_t width;      // of a row
    bool hash_is_data; // rows start with a tag or number such as "#12", and are no comments

    struct columns *columns; // of a table or JSON
};

// Appends the plan's clauses to `text`, unless they are there or it is full.
void plan_describe(const struct plan *plan, struct buffer *text);

// Whether the text has the clause `name value`. A format's clause has an empty value.
bool plan_has(const char *text, const char *name, const char *value);
bool plan_has_separator(const char *text, char separator);
bool plan_has_sinkhole(const char *text, struct span address);

// Cuts the clauses off `text` up to and with the next of that name. False when there is none.
bool plan_next_value(struct span *text, const char *name, struct span *value);
