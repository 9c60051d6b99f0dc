#include "feed/feed.h"

#include "feed/input.h"
#include "native/idna.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static bool read_file(struct reading *reading, struct unpacked *file, void *context) {
    (void)context;
    struct input input;
    struct span line;
    bool ok = input_open(&input, reading, file);
    while (ok && input_next_line(&input, &line)) {
        line = span_trim(line);
        if (line.length && !strchr("#!;/", line.data[0])) {
            ok = reading_add(reading, input.line, line);
        }
    }
    input_close(&input);
    return reading->status == FEED_OK;
}

enum feed_status feed_read(const struct feed_source *source, const struct feed_context *context,
                           const struct feed_sink *sink, const char **format,
                           struct problem *problem) {
    (void)context;
    struct reading reading = {source,
                              sink,
                              problem,
                              source->location,
                              .category = source->category,
                              .parser.to_ascii = idna_to_ascii};
    problem->text[0] = '\0';
    int descriptor =
        strcmp(source->location, "-") == 0 ? dup(STDIN_FILENO) : open(source->location, O_RDONLY);
    if (descriptor < 0) {
        reading_fail(&reading, FEED_BROKEN, 0, "cannot open it: %s", strerror(errno));
    } else {
        unpack(&reading, descriptor, read_file, NULL);
        close(descriptor);
    }
    *format = "lines";
    reading_free(&reading);
    return reading.status;
}

enum feed_status feed_read_sites(const char *location, const struct feed_context *context,
                                 const struct feed_sink *sink, struct problem *problem) {
    const char *format;
    return feed_read(&(struct feed_source){.location = location}, context, sink, &format, problem);
}

enum feed_status feed_read_suffixes(const char *location, const struct feed_context *context,
                                    const struct feed_sink *sink, struct problem *problem) {
    return feed_read_sites(location, context, sink, problem);
}
