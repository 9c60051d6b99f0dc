// Checks URLs against a list on this machine. Compile and link with
// `pkg-config --cflags --libs urlsieve-list`.
//
// An open list keeps its version until it is refreshed, and serves one thread at a time.
#ifndef URLSIEVE_LIST_H
#define URLSIEVE_LIST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef struct urlsieve_list urlsieve_list;

typedef enum urlsieve_verdict {
    URLSIEVE_CLEAN,
    URLSIEVE_LISTED,
    URLSIEVE_UNCONFIRMED, // a bucket is missing or damaged: refresh the list
    URLSIEVE_INVALID,     // not a web URL
} urlsieve_verdict;

// Its strings last until the list's next check. Those that do not apply are NULL.
typedef struct urlsieve_result {
    urlsieve_verdict verdict;
    const char *cause; // when unconfirmed or invalid
    // When listed:
    const char *entry;
    const char *category;
    const char *const *feeds; // ends with NULL
    int64_t since;            // the day it was first seen, in seconds since 1970
} urlsieve_result;

// Opens and verifies a LIST folder, or a copy of its public/ folder. On failure it returns NULL
// and writes the cause to `message`, as snprintf would.
urlsieve_list *urlsieve_list_open(const char *folder, char *message, size_t capacity);
void urlsieve_list_close(urlsieve_list *list);

// Takes the version that the folder holds now. While that is the same it costs one stat, so call it
// as often as you like. On failure the list keeps its version, and the cause goes to `message`.
bool urlsieve_list_refresh(urlsieve_list *list, char *message, size_t capacity);

int64_t urlsieve_list_version(const urlsieve_list *list);

// False means that the URL, in UTF-8, is not listed. It reads no file.
bool urlsieve_list_may_match(urlsieve_list *list, const char *url, size_t length);
urlsieve_result urlsieve_list_check(urlsieve_list *list, const char *url, size_t length);

// More about the last check. The target is where a wrapped URL leads, or NULL; it lasts until the
// next check. A widened entry is a whole site on which a page was reported.
const char *urlsieve_list_last_target(const urlsieve_list *list);
bool urlsieve_list_last_widened(const urlsieve_list *list);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
