// From a location to its bytes, and from those to the files in them. feed_file.c reads each.
#include "feed/feed.h"

#include "core/base/hash.h"
#include "feed/feed_file.h"
#include "feed/fetch/download.h"
#include "feed/fetch/location.h"
#include "feed/values/dates.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

struct feed_copy {
    const struct feed_context *context;
    struct reading reading;
    bool is_download;
    struct download download;
    bool may_hold_stump; // such a copy is never kept, since a 304 would later vouch for it
    int descriptor;      // or -1
};

static bool open_path(struct feed_copy *copy, const char *path) {
    if (copy->descriptor >= 0) {
        close(copy->descriptor);
    }
    copy->descriptor = strcmp(path, "-") == 0 ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                              : open(path, O_RDONLY | O_CLOEXEC);
    return copy->descriptor >= 0 ||
           reading_fail(&copy->reading, FEED_BROKEN, 0, "cannot open it: %s", strerror(errno));
}

static bool open_address(struct feed_copy *copy, const char *address, const char *header) {
    struct reading *reading = &copy->reading;
    struct download *download = &copy->download;
    // The Public Suffix List's publisher asks for one download a day at most.
    const struct download_request request = {reading->source, copy->context, address, header,
                                             reading->purpose == FOR_SUFFIXES ? DAY_SECONDS : 0};
    struct problem cause;
    copy->is_download = true;
    enum feed_status status = download_fetch(download, &request, &cause);
    if (status != FEED_OK) {
        return reading_fail(reading, status, 0, "%s", cause.text);
    }
    copy->may_hold_stump = reading->is_cut = download->is_cut;
    return open_path(copy, download->is_fresh ? download->fresh.text : download->kept.text);
}

// Close the copy whether or not this succeeds.
static bool open_copy(struct feed_copy *copy, const struct feed_source *source,
                      const struct feed_context *context, enum purpose purpose,
                      struct problem *problem) {
    *copy = (struct feed_copy){context, .descriptor = -1};
    struct reading *reading = &copy->reading;
    bool is_path = !location_is_address(source->location) && strcmp(source->location, "-") != 0;
    reading_start(reading, source, purpose, problem);
    reading->label = is_path ? source->location : source->name;
    reading->now = context->now ? context->now : time(NULL);

    struct buffer location = {0}, header = {0};
    struct problem cause;
    if (!feed_file_check_options(source, &cause) ||
        !location_expand(source->location, &location, &reading->secrets, &cause) ||
        (source->header && !location_expand(source->header, &header, &reading->secrets, &cause))) {
        reading_fail(reading, FEED_REFUSED, 0, "%s", cause.text);
    } else if (location_is_address(location.data)) {
        open_address(copy, location.data, header.data);
    } else {
        open_path(copy, location.data);
    }
    buffer_free(&location);
    buffer_free(&header);
    return reading->status == FEED_OK;
}

static void close_copy(struct feed_copy *copy, bool was_taken) {
    if (copy->descriptor >= 0) {
        close(copy->descriptor);
    }
    if (copy->is_download) {
        download_settle(&copy->download,
                        was_taken && !copy->context->is_dry_run && !copy->may_hold_stump);
    }
    reading_free(&copy->reading);
}

enum feed_status feed_fetch(const struct feed_source *source, const struct feed_context *context,
                            struct feed_copy **copy, struct problem *problem) {
    *copy = malloc(sizeof **copy);
    if (!*copy) {
        fail_memory(problem);
        return FEED_REFUSED;
    }
    if (open_copy(*copy, source, context, FOR_THREATS, problem)) {
        return FEED_OK;
    }
    enum feed_status status = (*copy)->reading.status;
    feed_release(*copy, false);
    *copy = NULL;
    return status;
}

uint64_t feed_digest(const struct feed_copy *copy) {
    struct stat status;
    if (fstat(copy->descriptor, &status) != 0 || !S_ISREG(status.st_mode) ||
        (uint64_t)status.st_size > FEED_MAX_BYTES) {
        return 0;
    }
    char block[64 * 1024];
    uint64_t digest = copy->reading.is_cut ? 2 : 1;
    off_t offset = lseek(copy->descriptor, 0, SEEK_CUR);
    ssize_t count;
    while ((count = pread(copy->descriptor, block, sizeof block, offset)) > 0) {
        digest = hash_bytes(block, (size_t)count, digest);
        offset += count;
    }
    return count < 0 ? 0 : digest;
}

void feed_release(struct feed_copy *copy, bool was_taken) {
    if (copy) {
        close_copy(copy, was_taken);
        free(copy);
    }
}

enum feed_status feed_read_copy(struct feed_copy *copy, const char *stored_plan,
                                const struct feed_sink *sink, struct feed_outcome *outcome,
                                struct problem *problem) {
    problem->text[0] = '\0';
    copy->reading.problem = problem;
    copy->reading.sink = sink;
    feed_file_read_all(&copy->reading, copy->descriptor, stored_plan, outcome);
    copy->may_hold_stump = copy->reading.has_dropped_stump;
    return copy->reading.status;
}

static bool check_not_shrunk(struct feed_copy *copy) {
    return !copy->download.has_shrunk || copy->reading.purpose == FOR_ALLOWED_SITES ||
           copy->context->force ||
           reading_fail(&copy->reading, FEED_BROKEN, 0,
                        "the download is much shorter than the last good copy (--force takes it)");
}

static enum feed_status read_good_names(const char *location, enum purpose purpose,
                                        const struct feed_context *context,
                                        const struct feed_sink *sink, struct problem *problem) {
    char name[128];
    struct span base = location_base_name(location);
    snprintf(name, sizeof name, "%.*s", (int)base.length, base.data);
    const struct feed_source source = {name, .location = location};
    struct feed_copy copy;
    struct reading *reading = &copy.reading;
    struct feed_outcome outcome;
    bool is_open = open_copy(&copy, &source, context, purpose, problem);
    reading->sink = sink;
    if (is_open && check_not_shrunk(&copy) &&
        feed_file_read_all(reading, copy.descriptor, "", &outcome) && copy.is_download &&
        !reading->has_entry) {
        reading_fail(reading, FEED_BROKEN, 0, "the download names no site");
    }
    bool was_taken = reading->status == FEED_OK;
    copy.may_hold_stump = reading->has_dropped_stump;

    // Building without yesterday's protections would block good sites. The problem stays as a note.
    if (!was_taken && reading->status != FEED_REFUSED && copy.is_download &&
        file_exists(copy.download.kept.text)) {
        reading->status = FEED_OK;
        reading->is_cut = false;
        if (open_path(&copy, copy.download.kept.text)) {
            feed_file_read_all(reading, copy.descriptor, "", &outcome);
        }
    }
    close_copy(&copy, was_taken);
    return reading->status;
}

enum feed_status feed_read_sites(const char *location, const struct feed_context *context,
                                 const struct feed_sink *sink, struct problem *problem) {
    return read_good_names(location, FOR_POPULAR_SITES, context, sink, problem);
}

enum feed_status feed_read_allowed(const char *location, const struct feed_context *context,
                                   const struct feed_sink *sink, struct problem *problem) {
    return read_good_names(location, FOR_ALLOWED_SITES, context, sink, problem);
}

enum feed_status feed_read_suffixes(const char *location, const struct feed_context *context,
                                    const struct feed_sink *sink, struct problem *problem) {
    return read_good_names(location, FOR_SUFFIXES, context, sink, problem);
}
