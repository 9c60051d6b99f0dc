#include "cli/cli.h"
#include "native/text.h"
#include "store/keys.h"

int command_keygen(int argc, char **argv) {
    if (argc > 1) {
        say("keygen takes no argument such as \"%s\"", argv[1]);
        return EXIT_ERROR;
    }
    struct signing_key key;
    signing_key_generate(&key);
    struct buffer out = {0};
    text_append_format(&out, "%s\n", signing_key_text(&key).text);
    return print_and_free(&out, EXIT_FINE);
}
