#include "core/bloom/scalable.h"
#include "native/filter_file/journal.h"
#include "native/system/files.h"

#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "filter_support.h"

#define PATH "filter"

// Writes a filter of the keys below `count` to PATH, and returns its twin in memory.
static urlsieve_scalable *create(uint64_t capacity, uint64_t count) {
    urlsieve_scalable *twin = NEW_SCALABLE(.capacity = capacity, .error_rate = 0.01);
    add_range(twin, 0, count);
    assert_ok(urlsieve_scalable_save(twin, PATH));
    return twin;
}

static struct buffer read_file(void) {
    struct buffer contents = {0};
    assert_true(file_read(PATH, SIZE_MAX / 2, &contents, &(struct problem){0}));
    return contents;
}

static urlsieve_status status_of(const char *contents, size_t length) {
    assert_true(
        file_replace("copy", (struct span){contents, length}, 0600, false, &(struct problem){0}));
    urlsieve_scalable *filter;
    urlsieve_status status = urlsieve_scalable_open("copy", URLSIEVE_READ, &filter);
    urlsieve_scalable_free(filter);
    assert_int_equal(urlsieve_scalable_open("copy", URLSIEVE_WRITE, &filter), status);
    urlsieve_scalable_free(filter);
    return status;
}

// Two adds, then the removal of the first of them, by sequence number. Ids span stages.
static urlsieve_status next_operation(urlsieve_scalable *filter) {
    uint64_t number = urlsieve_scalable_sequence(filter);
    return number % 3 == 2 ? urlsieve_scalable_remove(filter, KEY(number - 2), (number - 2) / 500)
                           : urlsieve_scalable_add(filter, KEY(number), number / 500);
}

static void write_until_killed(_Atomic uint64_t *acknowledged) {
    urlsieve_scalable *filter;
    urlsieve_status status = urlsieve_scalable_open(PATH, URLSIEVE_WRITE, &filter);
    while (!status && !(status = next_operation(filter))) {
        *acknowledged = urlsieve_scalable_sequence(filter);
    }
    _exit(1);
}

static void kill_a_writer(_Atomic uint64_t *acknowledged, uint64_t after) {
    pid_t writer = fork();
    if (writer == 0) {
        write_until_killed(acknowledged);
    }
    int status = 0;
    while (*acknowledged < after) {
        assert_int_equal(waitpid(writer, &status, WNOHANG), 0);
        usleep(20);
    }
    kill(writer, SIGKILL);
    waitpid(writer, &status, 0);
    assert_true(WIFSIGNALED(status));
}

TEST(two_hundred_kills_lose_nothing_that_was_acknowledged) {
    _Atomic uint64_t *acknowledged =
        mmap(NULL, sizeof *acknowledged, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    uint64_t seed = 1;
    int in_mid_change = 0;
    for (int file = 0; file < 20; file++) {
        urlsieve_scalable *twin = create(10, 0);
        for (int kills = 0; kills < 10; kills++) {
            *acknowledged = 0;
            kill_a_writer(acknowledged, twin->head->sequence + 1 + random_below(&seed, 1000));
            struct buffer left = read_file();
            in_mid_change += BUFFER_ITEMS(&left, struct file_header)->journal_length != 0;
            buffer_free(&left);

            urlsieve_scalable_free(open_filter(PATH, URLSIEVE_READ));
            urlsieve_scalable *filter = open_filter(PATH, URLSIEVE_WRITE);
            assert_in_range(urlsieve_scalable_sequence(filter), *acknowledged, *acknowledged + 1);
            // One more, since the killed operation may have opened its stage already.
            assert_ok(next_operation(filter));
            while (urlsieve_scalable_sequence(twin) < urlsieve_scalable_sequence(filter)) {
                assert_ok(next_operation(twin));
            }
            assert_same_filter(filter, twin);
            urlsieve_scalable_free(filter);
        }
        urlsieve_scalable_free(twin);
    }
    assert_true(in_mid_change > 0);
    munmap(acknowledged, sizeof *acknowledged);
}

static void die(__attribute__((unused)) urlsieve_scalable *filter) {
    raise(SIGKILL);
}

TEST(a_kill_while_a_stage_opens_is_undone) {
    urlsieve_scalable *twin = create(100, 100);
    if (fork() == 0) {
        urlsieve_scalable *filter = open_filter(PATH, URLSIEVE_WRITE);
        struct scalable_backing dying = *filter->backing;
        dying.commit = die;
        filter->backing = &dying;
        add_range(filter, 100, 101);
    }
    wait(NULL);
    urlsieve_scalable *reader = open_filter(PATH, URLSIEVE_READ);
    assert_int_equal(urlsieve_scalable_stage_count(reader), 2);
    urlsieve_scalable *filter = open_filter(PATH, URLSIEVE_WRITE);
    assert_same_filter(filter, twin);
    assert_has_range(reader, 0, 100);
    add_range(filter, 100, 1000);
    assert_has_range(reader, 0, 1000);
    urlsieve_scalable_free(reader);
    urlsieve_scalable_free(filter);
    urlsieve_scalable_free(twin);
}

// A power cut leaves each sector as it was at the last sync, or as it was since.
TEST(a_power_cut_leaves_the_file_whole_or_known_to_be_torn) {
    urlsieve_scalable_free(create(2000, 1000));
    struct buffer synced = read_file();
    urlsieve_scalable *filter = open_filter(PATH, URLSIEVE_WRITE);
    add_range(filter, 1000, 1003);
    urlsieve_scalable_free(filter);
    struct buffer later = read_file();

    char *disk = malloc(later.length);
    uint64_t seed = 1;
    int whole = 0;
    for (int cut = 0; cut < 300; cut++) {
        for (size_t at = 0; at < later.length; at += 512) {
            const char *sector = (random_below(&seed, 2) ? synced.data : later.data) + at;
            memcpy(disk + at, sector, later.length - at < 512 ? later.length - at : 512);
        }
        // Only the journal's spent entries may differ from one of the two states.
        size_t start = offsetof(struct file_header, checksum);
        bool is_whole = memcmp(disk + start, synced.data + start, later.length - start) == 0 ||
                        memcmp(disk + start, later.data + start, later.length - start) == 0;
        assert_int_equal(status_of(disk, later.length), is_whole ? URLSIEVE_OK : URLSIEVE_TORN);
        whole += is_whole;
    }
    assert_in_range(whole, 1, 299);
    free(disk);
    buffer_free(&synced);
    buffer_free(&later);
}

TEST(any_changed_byte_or_lost_end_is_found) {
    urlsieve_scalable_free(create(10, 40));
    struct buffer file = read_file();
    for (size_t at = offsetof(struct file_header, checksum); at < file.length; at++) {
        file.data[at] ^= (char)(1 << at / 8 % 8);
        assert_int_equal(status_of(file.data, file.length), URLSIEVE_TORN);
        file.data[at] ^= (char)(1 << at / 8 % 8);
    }
    for (size_t length = sizeof(struct filter_label); length < file.length; length += 61) {
        assert_int_equal(status_of(file.data, length), URLSIEVE_TORN);
    }
    assert_int_equal(status_of(file.data, file.length - 1), URLSIEVE_TORN);
    assert_int_equal(status_of(file.data, 0), URLSIEVE_WRONG_FORMAT);
    assert_int_equal(status_of(file.data + 1, file.length - 1), URLSIEVE_WRONG_FORMAT);
    buffer_free(&file);
}

TEST(a_stage_never_opens_over_stray_bytes) {
    urlsieve_scalable_free(create(10, 10));
    struct buffer file = read_file();
    buffer_append(&file, "\0\0\1", 3); // less than a word, so outside the checksum
    assert_ok(status_of(file.data, file.length - 1));
    assert_true(file_replace(PATH, buffer_span(&file), 0600, false, &(struct problem){0}));
    urlsieve_scalable *filter;
    assert_int_equal(urlsieve_scalable_open(PATH, URLSIEVE_WRITE, &filter), URLSIEVE_TORN);
    buffer_free(&file);
}

TEST(later_writes_do_not_hide_damage) {
    urlsieve_scalable_free(create(100, 50));
    urlsieve_scalable *filter = open_filter(PATH, URLSIEVE_WRITE);
    filter->stages[0]->counters[3] ^= 1;
    add_range(filter, 50, 1000);
    assert_ok(urlsieve_scalable_sync(filter));
    assert_int_equal(urlsieve_scalable_save(filter, "copy"), URLSIEVE_TORN);
    uint8_t *bytes;
    assert_int_equal(urlsieve_scalable_to_bytes(filter, &bytes, &(size_t){0}), URLSIEVE_TORN);
    urlsieve_scalable_free(filter);
    assert_int_equal(urlsieve_scalable_open(PATH, URLSIEVE_WRITE, &filter), URLSIEVE_TORN);
}

TEST(the_disk_sequence_follows_syncs) {
    urlsieve_scalable_free(create(100, 50));
    urlsieve_scalable *filter = open_filter(PATH, URLSIEVE_WRITE);
    add_range(filter, 50, 500);
    assert_int_equal(urlsieve_scalable_disk_sequence(filter), 50);
    assert_ok(urlsieve_scalable_sync(filter));
    add_range(filter, 500, 501);
    urlsieve_scalable_free(filter);
    filter = open_filter(PATH, URLSIEVE_READ);
    assert_int_equal(urlsieve_scalable_disk_sequence(filter), 500);
    assert_int_equal(urlsieve_scalable_sequence(filter), 501);
    assert_int_equal(urlsieve_scalable_add(filter, KEY(1), 501), URLSIEVE_READ_ONLY);
    assert_int_equal(urlsieve_scalable_remove(filter, KEY(1), 1), URLSIEVE_READ_ONLY);
    urlsieve_scalable_free(filter);
}

TEST(a_second_writer_is_refused) {
    urlsieve_scalable *twin = create(100, 50);
    urlsieve_scalable *first = open_filter(PATH, URLSIEVE_WRITE);
    urlsieve_scalable *second;
    assert_int_equal(urlsieve_scalable_open(PATH, URLSIEVE_WRITE, &second), URLSIEVE_BUSY);
    assert_int_equal(urlsieve_scalable_save(twin, PATH), URLSIEVE_BUSY);
    assert_false(file_exists(PATH ".tmp"));
    urlsieve_scalable_free(first);
    assert_ok(urlsieve_scalable_save(twin, PATH));
    urlsieve_scalable_free(twin);
}

enum {
    FOLLOWED_KEYS = 20000
};

// Looks each key up as soon as its add has finished. Returns NULL if one is missing.
static void *follow_writer(void *reader) {
    for (uint64_t key = 0; key < FOLLOWED_KEYS; key++) {
        while (urlsieve_scalable_sequence(reader) <= key) {
            sched_yield();
        }
        if (!urlsieve_scalable_has(reader, KEY(key))) {
            return NULL;
        }
    }
    return reader;
}

TEST(threads_of_one_reader_follow_a_growing_file) {
    urlsieve_scalable_free(create(10, 0));
    urlsieve_scalable *writer = open_filter(PATH, URLSIEVE_WRITE);
    urlsieve_scalable *reader = open_filter(PATH, URLSIEVE_READ);
    pthread_t threads[3];
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, follow_writer, reader), 0);
    }
    add_range(writer, 0, FOLLOWED_KEYS);
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        void *result;
        pthread_join(threads[i], &result);
        assert_non_null(result);
    }
    assert_int_equal(false_hits(reader, 10000), false_hits(writer, 10000));
    urlsieve_scalable_free(reader);
    urlsieve_scalable_free(writer);
}

TEST(no_room_to_grow_is_an_error_that_loses_nothing) {
    urlsieve_scalable *twin = create(10000, 10000);
    urlsieve_scalable *filter = open_filter(PATH, URLSIEVE_WRITE);
    struct rlimit unlimited;
    getrlimit(RLIMIT_FSIZE, &unlimited);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100000, unlimited.rlim_max});
    urlsieve_status status = urlsieve_scalable_add(filter, KEY(10000), 10000);
    int cause = errno;
    setrlimit(RLIMIT_FSIZE, &unlimited);
    assert_int_equal(status, URLSIEVE_SYSTEM_ERROR);
    assert_int_equal(cause, EFBIG);
    assert_same_filter(filter, twin);

    // The new stage has no holes, in which a later write could meet a full disk.
    add_range(filter, 10000, 10001);
    struct stat file;
    assert_int_equal(stat(PATH, &file), 0);
    assert_true(file.st_size > 100000 && file.st_blocks * 512 >= file.st_size);
    urlsieve_scalable_free(filter);
    urlsieve_scalable_free(twin);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_hundred_kills_lose_nothing_that_was_acknowledged),
        cmocka_unit_test(a_kill_while_a_stage_opens_is_undone),
        cmocka_unit_test(a_power_cut_leaves_the_file_whole_or_known_to_be_torn),
        cmocka_unit_test(any_changed_byte_or_lost_end_is_found),
        cmocka_unit_test(a_stage_never_opens_over_stray_bytes),
        cmocka_unit_test(later_writes_do_not_hide_damage),
        cmocka_unit_test(the_disk_sequence_follows_syncs),
        cmocka_unit_test(a_second_writer_is_refused),
        cmocka_unit_test(threads_of_one_reader_follow_a_growing_file),
        cmocka_unit_test(no_room_to_grow_is_an_error_that_loses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
