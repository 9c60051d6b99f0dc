// What makes a filter file whole after a kill, and tells when it is not.
//
// The file is an array of 64-bit words. A change first records the old values of the words that it
// will touch, so one that was cut short can be undone. The checksum is a sum over all words, which
// a change moves by the difference it made: it costs nothing like a pass over the file, and damage
// elsewhere stays visible however much is written after it.
#pragma once

#include "core/bloom/filter_common.h"

#include <stdatomic.h>

enum {
    JOURNAL_CAPACITY = 125,
    WORD_BYTES = sizeof(uint64_t),
};

struct journal_entry {
    uint64_t word;
    uint64_t old_value;
};

struct file_header {
    struct filter_label label;
    _Atomic uint32_t journal_length; // zero between changes
    struct journal_entry journal[JOURNAL_CAPACITY];
    uint64_t reserved[2];
    uint64_t checksum; // of all the words after it
    uint64_t disk_sequence;
};

// A mapped filter file.
struct file_view {
    struct file_header *header;
    size_t size;
};

// The words that one change may touch, each once. They are noted straight into the journal, which
// counts for nothing until `journal_begin`.
struct journal_draft {
    struct file_view file;
    uint32_t length;
};

struct journal_draft journal_draft_start(struct file_view file);

// `is_new` is an argument, not a branch at the caller's, since it cannot be predicted.
static inline void journal_draft_note(struct journal_draft *draft, uint64_t word, bool is_new) {
    uint64_t value = load_u64((const uint8_t *)draft->file.header + word * WORD_BYTES);
    draft->file.header->journal[draft->length] = (struct journal_entry){word, value};
    draft->length += is_new ? 1 : 0;
}

bool journal_draft_has(struct journal_draft draft, uint64_t word);

void journal_begin(struct journal_draft draft);
void journal_commit(struct file_view file);

// Sets the checksum of a new file.
void journal_seal(struct file_view file);

// Whether the file matches its checksum, once any unfinished change is undone. Writes nothing.
bool journal_verify(struct file_view file);

// Undoes any unfinished change in a verified file.
void journal_roll_back(struct file_view file);
