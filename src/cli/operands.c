#include "cli/operands.h"

#include "cli/output.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    READ_BYTES = 64 * 1024
};

static bool is_stdin(const char *operand) {
    return strcmp(operand, "-") == 0;
}

bool operands_are_urls(const struct arguments *arguments) {
    const char *command = arguments->command->name;
    for (size_t i = 0; i < arguments->operand_count; i++) {
        const char *operand = arguments->operands[i];
        struct stat file;
        if (!is_stdin(operand) && stat(operand, &file) == 0 && !S_ISDIR(file.st_mode)) {
            say("%s is a file, and %s takes URLs. `urlsieve scan` finds the links in a file, and - "
                "reads "
                "one URL a line from stdin. For a host of that name, write http://%s",
                operand, command, operand);
            return false;
        }
    }
    if (!arguments->operand_count) {
        say("%s needs URLs or hosts, or - to read them from stdin", command);
    }
    return arguments->operand_count > 0;
}

static bool read_stdin(const struct operand_reader *reader) {
    char block[READ_BYTES];
    struct line_splitter splitter = {reader->visit, .context = reader->context};
    struct problem problem = {""};
    bool ok = true;
    for (ssize_t count; ok && (count = read(STDIN_FILENO, block, sizeof block));) {
        if (reader->before_batch) {
            reader->before_batch(reader->context);
        }
        ok = count > 0
                 ? line_splitter_take(&splitter, (struct span){block, (size_t)count}, &problem)
                 : fail(&problem, "%s", strerror(errno));
        ok = ok && (!reader->after_batch || reader->after_batch(reader->context));
    }
    if (!line_splitter_finish(&splitter)) {
        ok = fail_memory(&problem);
    }
    if (problem.text[0]) {
        say("cannot read stdin: %s", problem.text);
    }
    return ok;
}

bool operands_read(const struct arguments *arguments, const struct operand_reader *reader) {
    for (size_t i = 0; i < arguments->operand_count; i++) {
        const char *operand = arguments->operands[i];
        if (!is_stdin(operand)) {
            reader->visit(reader->context, &(struct stream_line){.text = span_of(operand)});
        } else if (!read_stdin(reader)) {
            return false;
        }
    }
    return true;
}
