#include "check/scanner.h"
#include "cli/answers.h"
#include "cli/lists.h"
#include "cli/output.h"
#include "feed/fetch/progress.h"
#include "feed/unpack/unpack.h"
#include "native/text/text.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    LINE_BYTES_SHOWN = 4096,
    // Less takes only a moment, and shows no progress.
    QUIET_BYTES = 4 * 1024 * 1024,
};

struct scan {
    struct list_set lists;
    bool as_json, wants_addresses;
    int status;
    bool cannot_print;
    struct buffer out, excerpt;
    // The file being read:
    const char *path;
    bool shows_progress;
    uint64_t done, size; // unpacked; the size is 0 when unknown
    struct progress progress;
    struct buffer name; // with its archive member, and a NUL
    struct problem problem;
};

static size_t character_start(struct span text, size_t at) {
    while (at && at < text.length && (text.data[at] & 0xc0) == 0x80) {
        at--;
    }
    return at;
}

// Of a very long line, its part around `at`.
static struct span excerpt_of(struct buffer *excerpt, struct span line, size_t at) {
    if (line.length <= LINE_BYTES_SHOWN) {
        return line;
    }
    size_t start = at > LINE_BYTES_SHOWN / 4 ? at - LINE_BYTES_SHOWN / 4 : 0;
    size_t end = line.length - start > LINE_BYTES_SHOWN ? start + LINE_BYTES_SHOWN : line.length;
    start = character_start(line, start);
    end = character_start(line, end);
    excerpt->length = 0;
    buffer_append_span(excerpt, start ? SPAN("...") : SPAN(""));
    buffer_append(excerpt, line.data + start, end - start);
    buffer_append_span(excerpt, end < line.length ? SPAN("...") : SPAN(""));
    return buffer_span(excerpt);
}

static void print_sighting(void *context, const struct sighting *sighting) {
    struct scan *scan = context;
    const struct finding *finding = &sighting->answer->finding;
    struct span line = excerpt_of(&scan->excerpt, sighting->line, sighting->link->start);
    scan->status = status_after(scan->status, finding->verdict);
    if (scan->as_json) {
        struct json json = json_begin(&scan->out);
        json_open_object(&json, NULL);
        json_string(&json, "file", scan->name.data);
        json_integer(&json, "line", (int64_t)sighting->line_number);
        answer_write_members(&json, sighting->link->text, sighting->answer);
        json_text(&json, "text", line);
        json_close_object(&json);
        json_end(&json);
        return;
    }
    // The name "-" is no formula.
    if (strcmp(scan->name.data, "-") == 0) {
        buffer_append_byte(&scan->out, '-');
    } else {
        append_cell(&scan->out, span_of(scan->name.data));
    }
    text_append_format(&scan->out, "\t%" PRIu64 "\t%s", sighting->line_number,
                       verdict_name(finding->verdict));
    append_next_cell(&scan->out,
                     finding->verdict == VERDICT_LISTED ? finding->entry : sighting->link->text);
    append_next_cell(&scan->out, line);
    buffer_append_byte(&scan->out, '\n');
}

// After each block, so that a pipe is followed.
static bool print_found(struct scan *scan) {
    if (scan->out.length || scan->out.failed) {
        progress_clear(&scan->progress);
        scan->cannot_print |= !print_buffer(&scan->out);
    }
    if (scan->shows_progress && scan->done > QUIET_BYTES) {
        progress_show(&scan->progress, scan->done, scan->size);
    }
    return !scan->cannot_print;
}

static void complain(struct scan *scan, const char *name, const char *cause) {
    progress_clear(&scan->progress);
    say("%s: %s", name, cause);
    scan->status = status_after(scan->status, VERDICT_UNCONFIRMED);
}

static bool scan_member(void *context, struct unpacked *file) {
    struct scan *scan = context;
    const char *member = unpacked_member(file);
    scan->name.length = 0;
    text_append_format(&scan->name, "%s%s%s%c", scan->path, member ? ":" : "", member ? member : "",
                       '\0');
    if (scan->name.failed) {
        return fail_memory(&scan->problem);
    }
    if (unpacked_was_packed(file)) {
        scan->size = 0;
    }
    struct scanner scanner;
    scanner_begin(&scanner, &(struct scan_request){&scan->lists, scan->name.data,
                                                   scan->wants_addresses, print_sighting, scan});
    struct problem problem;
    struct span block;
    bool is_readable = true, is_usable = true;
    while (is_usable && print_found(scan) && (is_readable = unpacked_next(file, &block)) &&
           block.length) {
        scan->done += block.length;
        is_usable = scanner_take(&scanner, block, &problem);
    }
    is_usable &= scanner_finish(&scanner, &problem);
    bool has_printed = !scan->cannot_print && print_found(scan);
    if (!is_usable) {
        complain(scan, scan->name.data, problem.text);
    }
    return is_readable && has_printed;
}

static void scan_file(struct scan *scan, const char *path) {
    bool is_stdin = strcmp(path, "-") == 0;
    scan->path = path;
    int descriptor = is_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    struct stat file;
    if (descriptor < 0 || fstat(descriptor, &file) != 0) {
        complain(scan, path, strerror(errno));
        return;
    }
    // A pipe may be followed for days, and has no end to show progress towards.
    scan->shows_progress = S_ISREG(file.st_mode) && isatty(STDERR_FILENO);
    scan->size = (uint64_t)file.st_size;
    scan->done = 0;
    scan->progress = (struct progress){.name = path};
    struct unpack_request request = {descriptor, scan_member, scan, .problem = &scan->problem};
    if (S_ISDIR(file.st_mode)) {
        complain(scan, path, "it is a folder; name the files in it");
    } else if (!unpack(&request) && !scan->cannot_print) {
        complain(scan, path, scan->problem.text);
    }
    progress_clear(&scan->progress);
    if (!is_stdin) {
        close(descriptor);
    }
}

static int run_scan(const struct arguments *arguments) {
    if (!arguments->operand_count) {
        say("scan needs files, or - to read stdin");
        return EXIT_ERROR;
    }
    struct scan scan = {.as_json = option_is_given(arguments, "json"),
                        .wants_addresses = option_is_given(arguments, "addresses")};
    bool has_lists = open_lists(arguments, &scan.lists);
    for (size_t i = 0; has_lists && !scan.cannot_print && i < arguments->operand_count; i++) {
        scan_file(&scan, arguments->operands[i]);
    }
    list_set_free(&scan.lists);
    buffer_free(&scan.out);
    buffer_free(&scan.excerpt);
    buffer_free(&scan.name);
    return has_lists && !scan.cannot_print ? scan.status : EXIT_ERROR;
}

static const struct command_option options[] = {
    LISTS_OPTION,
    {"addresses", .meaning = "check bare IP addresses also on lines that name a host"},
    {"json", .meaning = "print JSON Lines"},
    {0},
};

const struct command scan_command = {
    .name = "scan",
    .usage = "--list LIST [--addresses] [--json] FILE... | -",
    .summary = "Find listed links in text, logs and mail",
    .about = "Prints the file, line number, verdict, entry and line, between tabs, for each link "
             "that is listed or unconfirmed. A FILE may be compressed or an archive.",
    .exit_status =
        "Exit status: 0 nothing found; 1 something listed; 2 an error, and nothing listed.",
    .options = options,
    .takes_operands = true,
    .offer = OFFER_FILES,
    .run = run_scan,
};
