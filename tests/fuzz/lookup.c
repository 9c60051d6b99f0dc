// Lookup requests, answered from a small real list. Every answer and refusal must be sound.
#include "native/text/json.h"
#include "publish/publish.h"
#include "server/lookup/v4.h"
#include "server/lookup/v5.h"
#include "support.h"

#include <ftw.h>
#include <yajl/yajl_tree.h>

static char folder[] = "/tmp/urlsieve-fuzz-XXXXXX";
static struct reader *reader;

static int remove_file(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

static void remove_list(void) {
    nftw(folder, remove_file, 4, FTW_DEPTH | FTW_PHYS);
}

static void publish_one_entry_per_category(struct locked_list *list, struct problem *problem) {
    static const char *const urls[CATEGORY_COUNT] = {"a.test", "b.test/p", "c.test/?q", "d.test"};
    struct change change = {0};
    struct buffer text = {0};
    for (enum category category = 0; category < CATEGORY_COUNT; category++) {
        struct entry entry;
        entry_parse(&list->exclusions.parser, span_of(urls[category]), false, &text, &entry);
        claims_add(&change.claims, &entry,
                   (struct claim){.feed = MANUAL_FEED, .category = category});
    }
    static struct published published;
    require(publish(list, &change, (struct publish_options){0}, &published, problem));
    change_free(&change);
    buffer_free(&text);
}

static struct reader *open_new_list(void) {
    struct problem problem;
    require(mkdtemp(folder) && atexit(remove_list) == 0);
    struct locked_list *list = locked_list_open(folder, true, &problem);
    require(list && exclusions_prepare(&list->exclusions, &problem));
    publish_one_entry_per_category(list, &problem);
    locked_list_close(list);
    return reader_open(folder, &problem);
}

// The length of an array in an answer, which must be JSON.
static size_t count_items(struct buffer *json, const char *key) {
    buffer_append_byte(json, '\0');
    yajl_val answer = yajl_tree_parse(json->data, NULL, 0);
    require(answer);
    yajl_val items = yajl_tree_get(answer, (const char *[]){key, NULL}, yajl_t_array);
    size_t count = items ? items->u.array.len : 0;
    yajl_tree_free(answer);
    return count;
}

static size_t ask_v4(struct buffer *body, struct query *query, struct search *search,
                     struct buffer *answer, struct problem *problem) {
    if (!v4_query_parse(query, body, problem)) {
        return 0;
    }
    v4_answer_append(answer, search);
    size_t matches = count_items(answer, "matches");
    require(query->threat_types != ALL_THREAT_TYPES || matches >= search->verdicts[VERDICT_LISTED]);
    return matches;
}

static size_t ask_v5(struct buffer *body, struct query *query, struct search *search,
                     struct buffer *answer, struct problem *problem) {
    if (!v5_query_take_form(query, body, problem) || !v5_query_finish(query, problem)) {
        return 0;
    }
    v5_answer_append(answer, search);
    size_t listed = search->verdicts[VERDICT_LISTED];
    // A protocol buffer starts with field 1 exactly when it has threats.
    require(query->wants_json ? count_items(answer, "threats") == listed
                              : (answer->data[0] == 0x0a) == (listed > 0));
    return listed;
}

typedef size_t (*asker)(struct buffer *body, struct query *query, struct search *search,
                        struct buffer *answer, struct problem *problem);

// The number of matches, or 0 for a refusal.
static size_t look_up(asker ask, const char *before, struct span input, const char *after) {
    struct buffer body = {0};
    buffer_append_span(&body, span_of(before));
    buffer_append_span(&body, input);
    buffer_append_span(&body, span_of(after));
    struct query query = {0};
    struct search search = {reader, .query = &query};
    struct buffer answer = {0};
    struct problem problem = {""};
    size_t matches = ask(&body, &query, &search, &answer, &problem);
    require(answer.length || problem.text[0]);
    buffer_free(&answer);
    search_free(&search);
    query_free(&query);
    buffer_free(&body);
    return matches;
}

#define ENTRIES "{\"threatInfo\":{\"threatEntries\":["

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    reader = reader ? reader : open_new_list();
    struct span input = {(const char *)data, size};
    look_up(ask_v4, "", input, "");
    look_up(ask_v4, ENTRIES "{\"url\":\"b.test/p\"},{\"url\":\"d.test\"}],", input, "}}");
    look_up(ask_v4, ENTRIES "{\"url\":\"a.test/", input, "\"}]}}");
    look_up(ask_v5, "", input, "");
    look_up(ask_v5, "urls=a.test/", input, "");
    look_up(ask_v5, "alt=json&urls=a.test/", input, "");

    // Whatever one URL holds, it neither fails the batch nor hides the listed one after it.
    struct buffer url = {0};
    struct json json = json_begin(&url);
    json_text(&json, NULL, input);
    json_end(&json);
    require(look_up(ask_v4, ENTRIES "{\"url\":", buffer_span(&url), "},{\"url\":\"a.test\"}]}}") >
            0);
    buffer_free(&url);
    return 0;
}
