// Lookup requests, answered from a small real list. Every answer and refusal must be sound.
#include "server/lookup.h"
#include "native/text/text.h"
#include "publish/publish.h"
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
        claims_add(&change.claims, &entry, (struct claim){MANUAL_FEED, .category = category});
    }
    require(publish(list, &change, (struct publish_options){0}, &(struct published){0}, problem));
    claims_free(&change.claims);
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

// The number of matches in an answer, which must be JSON.
static size_t count_matches(struct buffer *json) {
    buffer_append_byte(json, '\0');
    yajl_val answer = yajl_tree_parse(json->data, NULL, 0);
    require(answer);
    yajl_val matches = yajl_tree_get(answer, (const char *[]){"matches", NULL}, yajl_t_array);
    size_t count = matches ? matches->u.array.len : 0;
    yajl_tree_free(answer);
    return count;
}

// The number of matches, or 0 for a refusal.
static size_t look_up(const char *before, struct span input, const char *after) {
    struct buffer body = {0};
    buffer_append_span(&body, span_of(before));
    buffer_append_span(&body, input);
    buffer_append_span(&body, span_of(after));
    struct lookup_request request;
    struct lookup_answer answer = {0};
    struct problem problem = {""};
    size_t matches = 0;
    if (lookup_request_parse(&request, &body, &problem)) {
        lookup_find(reader, &request, &answer);
        matches = count_matches(&answer.json);
        require(request.threat_types != ~0U || matches == answer.verdicts[VERDICT_LISTED]);
    } else {
        require(problem.text[0]);
    }
    lookup_answer_free(&answer);
    lookup_request_free(&request);
    buffer_free(&body);
    return matches;
}

#define ENTRIES "{\"threatInfo\":{\"threatEntries\":["

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    reader = reader ? reader : open_new_list();
    struct span input = {(const char *)data, size};
    look_up("", input, "");
    look_up(ENTRIES "{\"url\":\"b.test/p\"},{\"url\":\"d.test\"}],", input, "}}");
    look_up(ENTRIES "{\"url\":\"a.test/", input, "\"}]}}");

    // Whatever one URL holds, it neither fails the batch nor hides the listed one after it.
    struct buffer url = {0};
    text_append_json(&url, input);
    require(look_up(ENTRIES "{\"url\":", buffer_span(&url), "},{\"url\":\"a.test\"}]}}") > 0);
    buffer_free(&url);
    return 0;
}
