// Refreshes a list before each line of stdin, and checks the line: follower LIST
#include <urlsieve-list.h>

#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
    static const char *const verdicts[] = {"clean", "listed", "unconfirmed", "invalid"};
    char message[512];
    urlsieve_list *list = argc == 2 ? urlsieve_list_open(argv[1], message, sizeof message) : NULL;
    if (!list) {
        return 2;
    }
    for (char url[512]; fgets(url, sizeof url, stdin);) {
        if (!urlsieve_list_refresh(list, message, sizeof message)) {
            printf("(%s) ", message);
        }
        urlsieve_result result = urlsieve_list_check(list, url, strcspn(url, "\n"));
        printf("%s", verdicts[result.verdict]);
        if (result.entry) {
            printf(" %s%s", result.entry, urlsieve_list_last_widened(list) ? " widened" : "");
        }
        if (urlsieve_list_last_target(list)) {
            printf(" via %s", urlsieve_list_last_target(list));
        }
        putchar('\n');
        fflush(stdout);
    }
    urlsieve_list_close(list);
    return 0;
}
