#include "native/filter_file/journal.h"

enum {
    CHECKSUM_WORD = offsetof(struct file_header, checksum) / WORD_BYTES,
};

_Static_assert(sizeof(struct file_header) == 2048, "the image follows on a cache line");

static uint8_t *word_address(struct file_view file, uint64_t word) {
    return (uint8_t *)file.header + word * WORD_BYTES;
}

static uint64_t word_value(struct file_view file, uint64_t word) {
    return load_u64(word_address(file, word));
}

static uint64_t mix(uint64_t value) {
    value = (value ^ value >> 32) * UINT64_C(0x9e3779b97f4a7c15);
    return value ^ value >> 29;
}

// A word's part in the checksum. No two values give the same part, and zero gives none, so that
// making the file longer changes nothing.
static uint64_t checksum_part(uint64_t word, uint64_t value) {
    return mix(mix(value) * (2 * word + 1));
}

static uint64_t checksum_all(struct file_view file) {
    uint64_t sum = 0;
    for (uint64_t word = CHECKSUM_WORD + 1; word < file.size / WORD_BYTES; word++) {
        sum += checksum_part(word, word_value(file, word));
    }
    return sum;
}

// The checksum from before the change, which is the first entry, moved by what has changed since.
static uint64_t checksum_after(struct file_view file, uint32_t length) {
    const struct journal_entry *journal = file.header->journal;
    uint64_t sum = journal[0].old_value;
    for (uint32_t i = 1; i < length; i++) {
        uint64_t word = journal[i].word;
        sum +=
            checksum_part(word, word_value(file, word)) - checksum_part(word, journal[i].old_value);
    }
    return sum;
}

// A killed process has made its stores in program order, so only the compiler needs holding back.
static void set_journal_length(struct file_view file, uint32_t length) {
    atomic_signal_fence(memory_order_seq_cst);
    atomic_store_explicit(&file.header->journal_length, length, memory_order_relaxed);
    atomic_signal_fence(memory_order_seq_cst);
}

struct journal_draft journal_draft_start(struct file_view file) {
    struct journal_draft draft = {file, 0};
    journal_draft_note(&draft, CHECKSUM_WORD, true);
    return draft;
}

bool journal_draft_has(struct journal_draft draft, uint64_t word) {
    for (uint32_t i = 0; i < draft.length; i++) {
        if (draft.file.header->journal[i].word == word) {
            return true;
        }
    }
    return false;
}

void journal_begin(struct journal_draft draft) {
    set_journal_length(draft.file, draft.length);
}

void journal_commit(struct file_view file) {
    file.header->checksum = checksum_after(file, file.header->journal_length);
    set_journal_length(file, 0);
}

void journal_seal(struct file_view file) {
    file.header->checksum = checksum_all(file);
}

static bool journal_is_valid(struct file_view file, uint32_t length) {
    const struct journal_entry *journal = file.header->journal;
    if (length > JOURNAL_CAPACITY || journal[0].word != CHECKSUM_WORD) {
        return false;
    }
    for (uint32_t i = 1; i < length; i++) {
        if (journal[i].word <= CHECKSUM_WORD || journal[i].word >= file.size / WORD_BYTES) {
            return false;
        }
    }
    return true;
}

bool journal_verify(struct file_view file) {
    uint32_t length = file.header->journal_length;
    if (length == 0) {
        return checksum_all(file) == file.header->checksum;
    }
    return journal_is_valid(file, length) && checksum_all(file) == checksum_after(file, length);
}

void journal_roll_back(struct file_view file) {
    uint32_t length = file.header->journal_length;
    if (length == 0) {
        return;
    }
    // In order, so that readers stop counting an unfinished stage before it is wiped.
    for (uint32_t i = 0; i < length; i++) {
        const struct journal_entry *entry = &file.header->journal[i];
        store_u64(word_address(file, entry->word), entry->old_value);
    }
    set_journal_length(file, 0);
}
