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
    JOURNAL_CAPACITY = 125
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

// The words that one change may touch.
struct touched_words {
    uint32_t length;
    uint64_t words[JOURNAL_CAPACITY - 1];
};

// Includes the words that hold `size` bytes at `offset` in the file.
void touched_words_include(struct touched_words *touched, size_t offset, size_t size);

void journal_begin(struct file_view file, const struct touched_words *touched);
void journal_commit(struct file_view file);

// Sets the checksum of a new file.
void journal_seal(struct file_view file);

// Whether the file matches its checksum, once any unfinished change is undone. Writes nothing.
bool journal_verify(struct file_view file);

// Undoes any unfinished change in a verified file.
void journal_roll_back(struct file_view file);
