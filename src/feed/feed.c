// From a location to its bytes. unpack.c and formats.c take it from there.
#include "feed/feed.h"

#include "feed/fetch/download.h"
#include "feed/fetch/location.h"
#include "feed/formats/formats.h"
#include "native/text/idna.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

static bool read_path(struct reading *reading, const char *path, unpacked_function read_file) {
    if (strcmp(path, "-") == 0) {
        return unpack(reading, STDIN_FILENO, read_file);
    }
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return reading_fail(reading, FEED_BROKEN, 0, "cannot open it: %s", strerror(errno));
    }
    bool ok = unpack(reading, descriptor, read_file);
    close(descriptor);
    return ok;
}

static bool read_address(struct reading *reading, const struct feed_context *context,
                         const char *address, const char *header, unpacked_function read_file) {
    struct download download;
    if (download_fetch(&download, reading, context, address, header) &&
        read_path(reading, download.reply.has_body ? download.fresh.text : download.kept.text,
                  read_file) &&
        reading->wants_sites && !reading->has_entry) {
        reading_fail(reading, FEED_BROKEN, 0, "the download names no site");
    }
    download_settle(&download, reading->status == FEED_OK && reading->has_entry);

    // Building without yesterday's protections would block good sites. The problem stays as a note.
    if (reading->status == FEED_BROKEN && reading->wants_sites && file_exists(download.kept.text)) {
        reading->status = FEED_OK;
        read_path(reading, download.kept.text, read_file);
    }
    return reading->status == FEED_OK;
}

static enum feed_status read_source(struct reading *reading, const struct feed_context *context,
                                    unpacked_function read_file) {
    const struct feed_source *source = reading->source;
    bool is_path = !location_is_address(source->location) && strcmp(source->location, "-") != 0;
    reading->label = is_path ? source->location : source->name;
    reading->parser.to_ascii = idna_to_ascii;
    reading->problem->text[0] = '\0';

    struct buffer location = {0}, header = {0};
    struct problem problem;
    if (!location_expand(source->location, &location, &reading->secrets, &problem) ||
        (source->header &&
         !location_expand(source->header, &header, &reading->secrets, &problem))) {
        reading_fail(reading, FEED_REFUSED, 0, "%s", problem.text);
    } else if (format_check_name(reading) && location_is_address(location.data)) {
        read_address(reading, context, location.data, header.data, read_file);
    } else if (reading->status == FEED_OK) {
        read_path(reading, location.data, read_file);
    }
    buffer_free(&location);
    buffer_free(&header);
    reading_free(reading);
    return reading->status;
}

enum feed_status feed_read(const struct feed_source *source, const struct feed_context *context,
                           const struct feed_sink *sink, const char **format,
                           struct problem *problem) {
    struct reading reading = {source, sink, problem, .format = "unknown"};
    read_source(&reading, context, format_read_file);
    *format = reading.format;
    return reading.status;
}

static enum feed_status read_good_names(const char *location, const struct feed_context *context,
                                        const struct feed_sink *sink, struct problem *problem,
                                        unpacked_function read_file) {
    char name[128];
    struct span base = location_base_name(location);
    snprintf(name, sizeof name, "%.*s", (int)base.length, base.data);
    struct feed_source source = {name, .location = location};
    struct reading reading = {&source, sink, problem, .wants_sites = true};
    return read_source(&reading, context, read_file);
}

enum feed_status feed_read_sites(const char *location, const struct feed_context *context,
                                 const struct feed_sink *sink, struct problem *problem) {
    return read_good_names(location, context, sink, problem, format_read_file);
}

enum feed_status feed_read_suffixes(const char *location, const struct feed_context *context,
                                    const struct feed_sink *sink, struct problem *problem) {
    return read_good_names(location, context, sink, problem, suffixes_read_file);
}
