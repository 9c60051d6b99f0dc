// Checks the links in a stream of text or mail, in constant memory.
#pragma once

#include "check/line_splitter.h"
#include "check/list_set.h"
#include "check/mail.h"
#include "core/base/text_set.h"
#include "core/links/links.h"

enum {
    MESSAGE_MAX_BYTES = 256 * 1024 * 1024
};

// A link that is listed or unconfirmed. A line gives one for each entry.
struct sighting {
    uint64_t line_number; // in mail, that of the message's first line
    struct span line;     // in mail, decoded
    const struct link_reading *link;
    const struct answer *answer;
};

typedef void (*sighting_visitor)(void *context, const struct sighting *sighting);

struct scan_request {
    struct list_set *lists;
    const char *name; // the file's, which may show that it is mail
    bool wants_addresses;
    sighting_visitor visit;
    void *context;
};

struct scanner {
    struct scan_request request;
    struct link_finder finder;
    struct line_splitter splitter;
    struct buffer waiting; // struct screened_line, from the present block
    const struct stream_line *line;
    struct text_set reported; // on this line
    enum mail_kind mail;
    struct buffer message;
    uint64_t message_line;
    struct problem problem; // the first that did not stop the scan
};

void scanner_begin(struct scanner *scanner, const struct scan_request *request);
// False when the rest cannot be read.
bool scanner_take(struct scanner *scanner, struct span block, struct problem *problem);
// Frees the scanner. False when something may have gone unseen.
bool scanner_finish(struct scanner *scanner, struct problem *problem);
