// Prints the ns that a URL costs liburlsieve-list, and those of the floor: one scan of the host,
// then a hash and a probe of each suffix, with no canonicalising. Usage: checks LIST FILE-OF-URLS
#include "core/base/scan.h"
#include "list/reader.h"
#include "timing.h"
#include "urlsieve-list.h"

enum {
    ROUNDS = 15
};

static bool floor_may_match(const struct sieve *sieve, struct span url) {
    size_t start = sizeof "http://" - 1 + (url.data[4] == 's');
    uint64_t dots;
    size_t length = scan_host(url, start, &dots);
    bool hit = false;
    // Every label but the last starts a suffix.
    for (size_t from = 0; dots; dots &= dots - 1) {
        uint64_t hash = hash_bytes(url.data + start + from, length - from, 0);
        hit |= probe_has(&sieve->stages[0].shape, sieve->stages[0].bits, hash);
        from = (size_t)__builtin_ctzll(dots) + 1;
    }
    return hit;
}

int main(int argc, char **argv) {
    require(argc == 3, "usage: checks LIST FILE");
    struct problem problem;
    struct reader *reader = reader_open(argv[1], &problem);
    require(reader, problem.text);
    struct keys urls = read_keys(argv[2]);
    urlsieve_list *list = urlsieve_list_open(argv[1], problem.text, sizeof problem.text);
    require(list, problem.text);
    const struct sieve *sieve = reader_sieve(reader);
    double best[2] = {INFINITY, INFINITY};
    size_t hits = 0;
    for (int round = 0; round < ROUNDS; round++) {
        double spent[2] = {0};
        TIME(0, urls, EACH(urls) hits += urlsieve_list_may_match(list, key->bytes, key->length));
        TIME(1, urls,
             EACH(urls) hits += floor_may_match(sieve, (struct span){key->bytes, key->length}));
        best[0] = fmin(best[0], spent[0]);
        best[1] = fmin(best[1], spent[1]);
    }
    require(hits > 0, "no URL matched, so the list and the file do not belong together");
    printf("%f %f\n", best[0], best[1]);
    urlsieve_list_close(list);
    reader_close(reader);
}
