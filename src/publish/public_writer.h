// Puts one version's files into LIST/public.
#pragma once

#include "list/public_file.h"

#include <pthread.h>
#include <stdatomic.h>

struct public_writer {
    const char *folder;
    pthread_mutex_t locks[PUBLIC_KIND_COUNT];
    atomic_size_t put_count, written;
    // So few files are synced one by one, which spares the rest of the file system.
    struct file_name first_names[64];

    pthread_t syncer;
    bool has_syncer, is_synced;
    struct problem sync_problem;
};

bool public_writer_begin(struct public_writer *writer, const char *folder, struct problem *problem);

// Leaves a file that is already right alone, and so repairs one that is not. Safe on any thread.
bool public_writer_put(struct public_writer *writer, enum public_kind kind, struct span contents,
                       struct file_ref *ref, struct problem *problem);

// Makes all that was put durable, as it must be before a manifest names it. Other writes may go on
// between the two, since both mostly wait for the disk.
void public_writer_begin_sync(struct public_writer *writer);
bool public_writer_end_sync(struct public_writer *writer, struct problem *problem);

// Replaces manifest.json, which publishes the version.
bool public_writer_finish(struct public_writer *writer, struct span manifest,
                          struct problem *problem);
