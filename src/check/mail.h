// Mail, decoded through GMime.
#pragma once

#include "core/base/bytes.h"
#include "native/system/problem.h"

enum mail_kind {
    MAIL_NONE,
    MAIL_MESSAGE,
    MAIL_MBOX,
};

// What a file is, by its name and its first line.
enum mail_kind mail_kind_of(const char *name, struct span first_line);

// Whether the line starts a message in an mbox.
bool mail_is_envelope(struct span line);

typedef void (*mail_visitor)(void *context, struct span text);

// Visits each header and the contents of each part, text in UTF-8. False, with nothing
// visited, when the bytes are no message, or when GMime is missing, which sets the problem.
bool mail_decode(struct span message, mail_visitor visit, void *context, struct problem *problem);
