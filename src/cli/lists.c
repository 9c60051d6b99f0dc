#include "cli/lists.h"

#include "cli/output.h"

bool open_lists(const struct arguments *arguments, struct list_set *lists) {
    *lists = (struct list_set){.warn = say};
    struct problem problem;
    const char *folder;
    for (size_t i = 0; (folder = option_value_at(arguments, "list", i)); i++) {
        if (!list_set_add(lists, folder, &problem)) {
            say_problem(&problem);
            return false;
        }
    }
    return true;
}

struct locked_list *open_store(const struct arguments *arguments) {
    const char *folder = option_value(arguments, "list");
    if (!database_exists(path_join(folder, "state").text)) {
        say("%s has no state/ with a list's entries; run %s where the list is built", folder,
            arguments->command->name);
        return NULL;
    }
    struct problem problem;
    struct locked_list *list = locked_list_preview(folder, &problem);
    if (!list) {
        say_problem(&problem);
    }
    return list;
}
