// A crawler's visited set, kept in a file: prints the lines of its input that no run has seen.
// Build: cc visited.c $(pkg-config --cflags --libs urlsieve) -o visited
#include <urlsieve.h>

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void check(urlsieve_status status) {
    if (status != URLSIEVE_OK) {
        bool system = status == URLSIEVE_SYSTEM_ERROR;
        fprintf(stderr, "visited: %s\n", system ? strerror(errno) : urlsieve_status_text(status));
        exit(1);
    }
}

static urlsieve_scalable *open_or_create(const char *path) {
    urlsieve_scalable *filter;
    urlsieve_status status = urlsieve_scalable_open(path, URLSIEVE_WRITE, &filter);
    if (status == URLSIEVE_SYSTEM_ERROR && errno == ENOENT) {
        urlsieve_scalable_options options = {.capacity = 10000, .error_rate = 0.0001};
        check(urlsieve_scalable_new(&options, &filter));
        check(urlsieve_scalable_save(filter, path));
        urlsieve_scalable_free(filter);
        status = urlsieve_scalable_open(path, URLSIEVE_WRITE, &filter);
    }
    check(status);
    return filter;
}

int main(int argc, char **argv) {
    urlsieve_scalable *visited = open_or_create(argc > 1 ? argv[1] : "visited.filter");
    char *url = NULL;
    size_t room = 0;
    while (getline(&url, &room, stdin) > 0) {
        url[strcspn(url, "\n")] = '\0';
        if (!urlsieve_scalable_has(visited, url, strlen(url))) {
            check(urlsieve_scalable_add(visited, url, strlen(url),
                                        urlsieve_scalable_sequence(visited)));
            puts(url);
        }
    }
    check(urlsieve_scalable_sync(visited));
    urlsieve_scalable_free(visited);
    free(url);
}
