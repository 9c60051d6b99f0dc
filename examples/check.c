// Checks URLs against a list on this machine: check LIST URL...
#include <urlsieve-list.h>

#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
    char message[512] = "usage: check LIST URL...";
    urlsieve_list *list = argc > 1 ? urlsieve_list_open(argv[1], message, sizeof message) : NULL;
    if (!list) {
        fprintf(stderr, "%s\n", message);
        return 2;
    }
    for (int i = 2; i < argc; i++) {
        // A program that runs for long calls this now and then. On failure the old version serves
        // on.
        if (!urlsieve_list_refresh(list, message, sizeof message)) {
            fprintf(stderr, "%s\n", message);
        }
        urlsieve_result result = urlsieve_list_check(list, argv[i], strlen(argv[i]));
        if (result.verdict == URLSIEVE_LISTED) {
            printf("listed as %s, %s, by", result.entry, result.category);
            for (const char *const *feed = result.feeds; *feed; feed++) {
                printf(" %s", *feed);
            }
            putchar('\n');
        } else {
            puts(result.verdict == URLSIEVE_CLEAN ? "clean" : result.cause);
        }
    }
    urlsieve_list_close(list);
    return 0;
}
