#include "check/screen.h"

#include "core/links/links.h"
#include "native/system/parallel.h"
#include "native/text/idna.h"
#include "native/text/top_level_domains.h"

enum {
    LINES_IN_TASK = 128
};

struct screening {
    const struct list_set *lists;
    struct link_finder finder; // each task works on a copy
    struct screened_line *lines;
    size_t count;
};

struct task {
    const struct list_set *lists;
    struct url_parser parser;
    bool is_suspect;
};

static bool screen_link(void *context, const struct link *link) {
    struct task *task = context;
    for (size_t i = 0; i < link->reading_count && !task->is_suspect; i++) {
        task->is_suspect = list_set_may_match(task->lists, &task->parser, link->readings[i].text);
    }
    return !task->is_suspect;
}

static void screen_part(void *context, size_t index) {
    const struct screening *screening = context;
    struct link_finder finder = screening->finder;
    struct task task = {screening->lists, .parser = {.to_ascii = idna_to_ascii}};
    for (size_t i = index * LINES_IN_TASK; i < (index + 1) * LINES_IN_TASK && i < screening->count;
         i++) {
        task.is_suspect = false;
        bool has_memory = links_find(&finder, screening->lines[i].line.text, screen_link, &task);
        screening->lines[i].is_suspect = task.is_suspect || !has_memory;
    }
    url_parser_free(&task.parser);
    link_finder_free(&finder);
}

void screen_lines(const struct list_set *lists, bool wants_addresses, struct screened_line *lines,
                  size_t count) {
    struct screening screening = {
        lists, {top_level_domains(), .wants_addresses = wants_addresses}, lines, count};
    parallel_for((count + LINES_IN_TASK - 1) / LINES_IN_TASK, screen_part, &screening);
}
