// A scalable filter's file, with its journal. tests/fixtures/filters-v1 holds a seed.
#include "filter_support.h"
#include "native/filter_file/journal.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

static void open_and_use(const void *data, size_t size) {
    int file = memfd_create("filter", 0);
    require(file >= 0 && write(file, data, size) == (ssize_t)size);
    char path[64];
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);

    urlsieve_scalable *reader;
    urlsieve_scalable *writer;
    urlsieve_scalable_open(path, URLSIEVE_READ, &reader);
    if (!urlsieve_scalable_open(path, URLSIEVE_WRITE, &writer)) {
        use_scalable(writer);
        urlsieve_scalable_free(writer);
        require(!urlsieve_scalable_open(path, URLSIEVE_WRITE, &writer));
        urlsieve_scalable_free(writer);
    }
    if (reader) {
        use_scalable(reader);
        urlsieve_scalable_free(reader);
    }
    close(file);
}

// Makes the checksum that of the file with its journal undone, as a killed writer leaves it.
static void seal_under_journal(struct file_view file) {
    struct file_view undone = {memcpy(malloc(file.size), file.header, file.size), file.size};
    struct journal_entry *journal = file.header->journal;
    for (uint32_t i = 1; i < file.header->journal_length && i < JOURNAL_CAPACITY; i++) {
        journal[i].word %= file.size / 8;
        store_u64((uint8_t *)undone.header + journal[i].word * 8, journal[i].old_value);
    }
    journal_seal(undone);
    file.header->checksum = undone.header->checksum;
    journal[0] =
        (struct journal_entry){offsetof(struct file_header, checksum) / 8, file.header->checksum};
    free(undone.header);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    open_and_use(data, size);
    if (size >= sizeof(struct file_header)) {
        struct file_view file = {memcpy(malloc(size), data, size), size};
        seal_under_journal(file);
        open_and_use(file.header, size);
        free(file.header);
    }
    return 0;
}
