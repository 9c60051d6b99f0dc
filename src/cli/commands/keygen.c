#include "cli/arguments.h"
#include "cli/output.h"
#include "list/keys.h"
#include "native/text/text.h"

static int run_keygen(const struct arguments *arguments) {
    (void)arguments;
    struct signing_key key;
    signing_key_generate(&key);
    struct buffer out = {0};
    text_append_format(&out, "%s\n", signing_key_text(&key).text);
    return print_and_free(&out, EXIT_FINE);
}

static const struct command_option options[] = {
    {0},
};

const struct command keygen_command = {
    .name = "keygen",
    .usage = "",
    .summary = "Print a new signing key, for URLSIEVE_SIGNING_KEY",
    .about = "A build makes its own key. This is for lists whose state/ folder is not kept.",
    .options = options,
    .run = run_keygen,
};
