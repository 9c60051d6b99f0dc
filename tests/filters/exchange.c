// The native half of the tests that pass filters between C and JavaScript.
// `exchange write COUNT ERROR_RATE` puts a filter of each format in the current folder, and
// `exchange read COUNT` checks those that it finds there.
#include <urlsieve.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REQUIRE(condition)                                                                         \
    if (!(condition)) {                                                                            \
        fprintf(stderr, "not so: %s\n", #condition);                                               \
        exit(1);                                                                                   \
    }

struct sample {
    char key[400];
    size_t length;
    uint64_t id;
};

// As in native.test.js. The lengths take the hash down each of its paths.
static struct sample sample(int number) {
    struct sample made = {.id = UINT64_C(1800000000000) + (uint64_t)number / 50};
    made.length = (size_t)snprintf(made.key, sizeof made.key, "%0*d%s", number % 300, number,
                                   number % 7 ? "" : "é😀");
    return made;
}

static void write_file(const char *name, uint8_t *bytes, size_t length) {
    FILE *file = fopen(name, "wb");
    REQUIRE(file && fwrite(bytes, 1, length, file) == length && fclose(file) == 0);
    free(bytes);
}

static size_t read_file(const char *name, uint8_t *bytes, size_t room) {
    FILE *file = fopen(name, "rb");
    REQUIRE(file);
    size_t length = fread(bytes, 1, room, file);
    fclose(file);
    return length;
}

static void write_all(double error_rate, int count) {
    urlsieve_bloom *bloom;
    urlsieve_counting *counting;
    urlsieve_scalable *scalable;
    urlsieve_scalable_options options = {.capacity = count / 10, .error_rate = error_rate};
    REQUIRE(!urlsieve_bloom_new(count, error_rate, &bloom));
    REQUIRE(!urlsieve_counting_new(count, error_rate, &counting));
    REQUIRE(!urlsieve_scalable_new(&options, &scalable));
    for (int i = 0; i < count; i++) {
        struct sample added = sample(i);
        urlsieve_bloom_add(bloom, added.key, added.length);
        urlsieve_counting_add(counting, added.key, added.length);
        REQUIRE(!urlsieve_scalable_add(scalable, added.key, added.length, added.id));
    }
    uint8_t *bytes;
    size_t length;
    REQUIRE(!urlsieve_bloom_to_bytes(bloom, &bytes, &length));
    write_file("bloom", bytes, length);
    REQUIRE(!urlsieve_counting_to_bytes(counting, &bytes, &length));
    write_file("counting", bytes, length);
    REQUIRE(!urlsieve_scalable_to_bytes(scalable, &bytes, &length));
    write_file("scalable", bytes, length);
    REQUIRE(!urlsieve_scalable_save(scalable, "mapped"));
}

static void read_all(int count) {
    static uint8_t bytes[1 << 22];
    urlsieve_bloom *bloom;
    urlsieve_counting *counting;
    urlsieve_scalable *scalable;
    urlsieve_scalable *mapped;
    REQUIRE(!urlsieve_bloom_from_bytes(bytes, read_file("bloom", bytes, sizeof bytes), &bloom));
    REQUIRE(!urlsieve_counting_from_bytes(bytes, read_file("counting", bytes, sizeof bytes),
                                          &counting));
    REQUIRE(!urlsieve_scalable_from_bytes(bytes, read_file("scalable", bytes, sizeof bytes),
                                          &scalable));
    REQUIRE(!urlsieve_scalable_open("mapped", URLSIEVE_READ, &mapped));
    for (int i = 0; i < count; i++) {
        struct sample added = sample(i);
        REQUIRE(urlsieve_bloom_has(bloom, added.key, added.length));
        REQUIRE(urlsieve_scalable_has(mapped, added.key, added.length));
        REQUIRE(!urlsieve_counting_remove(counting, added.key, added.length));
        REQUIRE(!urlsieve_scalable_remove(scalable, added.key, added.length, added.id));
    }
}

int main(int argc, char **argv) {
    REQUIRE(argc > 2);
    int count = (int)strtol(argv[2], NULL, 10);
    if (strcmp(argv[1], "write") == 0) {
        REQUIRE(argc > 3);
        write_all(strtod(argv[3], NULL), count);
    } else {
        read_all(count);
    }
}
