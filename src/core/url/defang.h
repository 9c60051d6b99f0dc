// The ways in which people write a link so that it cannot be clicked: hxxps[://]bad[.]example.
#pragma once

#include "core/base/buffer.h"

// So many bytes that stand for `plain`. The length is 0 when there is no defanging.
struct defanged {
    size_t length;
    struct span plain;
};

// A mark at the start of `text`: [.] (.) {.} [dot] \. [:] [://] [/] [@] and their like. One that
// starts with a blank takes the blank after it too. Each starts with one of DEFANGED_MARK_STARTS,
// after any such blank.
struct defanged defanged_mark_at(struct span text);

#define DEFANGED_MARK_STARTS "[({\\"

// The "hxxp" of "hxxp://" or "hxxps[:]//" at the start of `text`, but not of "hxxp.example".
struct defanged defanged_scheme_at(struct span text);

// Appends `text` with its defanging undone. False, with nothing appended, when it has none.
bool refang(struct span text, struct buffer *out);
