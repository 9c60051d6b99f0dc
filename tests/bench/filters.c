// Times the filters beside libbloom. Prints "NAME<tab>OURS<tab>LIBBLOOM" lines, in ns a key.
// Usage: filters COUNT FILE NEW-FILE, where FILE has at least twice COUNT distinct lines.
#include "timing.h"

#include <bloom.h>
#include <unistd.h>

#define ERROR_RATE 0.01

enum {
    ROUNDS = 7
};

enum task {
    ADD,
    ADD_MANY,
    PEER_ADD,
    HIT,
    PEER_HIT,
    MISS,
    MISS_MANY,
    PEER_MISS,
    SCALABLE_ADD,
    SCALABLE_MISS,
    FILE_ADD,
    TASKS,
};

static void time_bloom(struct keys added, struct keys absent, double spent[TASKS]) {
    urlsieve_bloom *filter;
    require(!urlsieve_bloom_new(added.count, ERROR_RATE, &filter), "no filter");
    TIME(ADD_MANY, added, urlsieve_bloom_add_many(filter, added.at, added.count));
    urlsieve_bloom_free(filter);

    size_t hits = 0;
    require(!urlsieve_bloom_new(added.count, ERROR_RATE, &filter), "no filter");
    TIME(ADD, added, EACH(added) urlsieve_bloom_add(filter, key->bytes, key->length));
    TIME(HIT, added, EACH(added) hits += urlsieve_bloom_has(filter, key->bytes, key->length));
    require(hits == added.count, "a key was lost");
    TIME(MISS, absent, EACH(absent) hits += urlsieve_bloom_has(filter, key->bytes, key->length));

    bool *answers = calloc(absent.count, sizeof *answers);
    require(answers, "out of memory");
    TIME(MISS_MANY, absent, urlsieve_bloom_has_many(filter, absent.at, absent.count, answers));
    for (size_t i = 0; i < absent.count; i++) {
        hits -= answers[i];
    }
    require(hits == added.count, "the batch disagrees");
    free(answers);
    urlsieve_bloom_free(filter);
}

static void time_peer(struct keys added, struct keys absent, double spent[TASKS]) {
    struct bloom peer;
    require(!bloom_init(&peer, (int)added.count, ERROR_RATE), "libbloom needs 1,000 keys");
    TIME(PEER_ADD, added, EACH(added) bloom_add(&peer, key->bytes, (int)key->length));
    TIME(PEER_HIT, added, EACH(added) bloom_check(&peer, key->bytes, (int)key->length));
    TIME(PEER_MISS, absent, EACH(absent) bloom_check(&peer, key->bytes, (int)key->length));
    bloom_free(&peer);
}

static void time_scalable(struct keys added, struct keys absent, double spent[TASKS]) {
    urlsieve_scalable_options options = {.capacity = added.count / 10, .error_rate = ERROR_RATE};
    urlsieve_scalable *filter;
    require(!urlsieve_scalable_new(&options, &filter), "no filter");
    uint64_t id = 0;
    size_t hits = 0;
    TIME(SCALABLE_ADD, added,
         EACH(added) urlsieve_scalable_add(filter, key->bytes, key->length, id++));
    TIME(SCALABLE_MISS, absent,
         EACH(absent) hits += urlsieve_scalable_has(filter, key->bytes, key->length));
    require(urlsieve_scalable_sequence(filter) == added.count, "an add failed");
    require(hits < absent.count / 10, "too many false hits");
    urlsieve_scalable_free(filter);
}

static void time_file(struct keys added, const char *path, double spent[TASKS]) {
    urlsieve_scalable_options options = {.capacity = added.count / 10, .error_rate = ERROR_RATE};
    urlsieve_scalable *filter;
    require(!urlsieve_scalable_new(&options, &filter) && !urlsieve_scalable_save(filter, path),
            "no filter file");
    urlsieve_scalable_free(filter);
    require(!urlsieve_scalable_open(path, URLSIEVE_WRITE, &filter), "cannot open the filter file");
    uint64_t id = 0;
    TIME(FILE_ADD, added, EACH(added) urlsieve_scalable_add(filter, key->bytes, key->length, id++));
    require(urlsieve_scalable_sequence(filter) == added.count, "an add failed");
    urlsieve_scalable_free(filter);
    unlink(path);
}

// Each repeat takes other keys, so that the processor cannot learn the branches.
static void time_round(struct keys all, size_t count, const char *path, double best[TASKS]) {
    size_t repeats = all.count / count / 2;
    double spent[TASKS] = {0};
    for (size_t i = 0; i < repeats; i++) {
        struct keys added = {all.at + 2 * i * count, count};
        struct keys absent = {added.at + count, count};
        time_bloom(added, absent, spent);
        time_peer(added, absent, spent);
        time_scalable(added, absent, spent);
        time_file(added, path, spent);
    }
    for (int task = 0; task < TASKS; task++) {
        best[task] = fmin(best[task], spent[task] / (double)repeats);
    }
}

int main(int argc, char **argv) {
    require(argc == 4, "usage: filters COUNT FILE NEW-FILE");
    size_t count = strtoul(argv[1], NULL, 10);
    struct keys all = read_keys(argv[2]);
    require(count && all.count >= 2 * count, "too few keys");

    double best[TASKS];
    for (int task = 0; task < TASKS; task++) {
        best[task] = INFINITY;
    }
    for (int round = 0; round < ROUNDS; round++) {
        time_round(all, count, argv[3], best);
    }
    printf("add\t%f\t%f\n", best[ADD], best[PEER_ADD]);
    printf("hit\t%f\t%f\n", best[HIT], best[PEER_HIT]);
    printf("miss\t%f\t%f\n", best[MISS], best[PEER_MISS]);
    printf("add, in batches\t%f\t%f\n", best[ADD_MANY], best[PEER_ADD]);
    printf("miss, in batches\t%f\t%f\n", best[MISS_MANY], best[PEER_MISS]);
    printf("scalable add, grown tenfold\t%f\t%f\n", best[SCALABLE_ADD], best[PEER_ADD]);
    printf("scalable add in a file, grown tenfold\t%f\t%f\n", best[FILE_ADD], best[PEER_ADD]);
    printf("scalable miss, grown tenfold\t%f\t%f\n", best[SCALABLE_MISS], best[PEER_MISS]);
}
