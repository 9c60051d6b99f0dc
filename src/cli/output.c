#include "cli/output.h"

#include "cli/command.h"
#include "native/text/text.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>

void say(const char *format, ...) {
    struct problem message;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message.text, sizeof message.text, format, arguments);
    va_end(arguments);
    struct buffer line = {0};
    text_append_printable(&line, span_of(message.text));
    struct span text = line.failed ? SPAN("out of memory") : buffer_span(&line);
    fprintf(stderr, "urlsieve: %.*s\n", (int)text.length, text.data);
    buffer_free(&line);
}

int say_problem(const struct problem *problem) {
    say("%s", problem->text);
    return EXIT_ERROR;
}

bool print_buffer(struct buffer *out) {
    struct span text = buffer_span(out);
    errno = ENOMEM;
    bool ok = !out->failed && fwrite(text.data, 1, text.length, stdout) == text.length &&
              fflush(stdout) == 0;
    if (!ok) {
        say("cannot write the output: %s", strerror(errno));
    }
    out->length = 0;
    return ok;
}

int print_and_free(struct buffer *out, int status) {
    bool ok = print_buffer(out);
    buffer_free(out);
    return ok ? status : EXIT_ERROR;
}
