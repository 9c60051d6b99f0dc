#include "build/site_lists.h"

#include "native/text/idna.h"
#include "store/covering.h"

struct loader {
    struct exclusions *exclusions;
    struct problem *problem;
    warning_function warn;
    struct buffer text;
    uint64_t taken;
};

static bool parse_site(struct loader *loader, const struct feed_item *item, struct entry *entry) {
    bool ok = entry_parse(&loader->exclusions->parser, item->text, item->any_case, &loader->text,
                          entry) == ENTRY_OK;
    loader->taken += ok;
    return ok;
}

static bool take_protected(void *context, const struct feed_item *item) {
    struct loader *loader = context;
    struct entry entry;
    if (parse_site(loader, item, &entry)) {
        buffer_append_span(&loader->exclusions->sites, entry_shown(&entry));
        buffer_append_byte(&loader->exclusions->sites, '\n');
    }
    return true;
}

static bool take_allowed(void *context, const struct feed_item *item) {
    struct loader *loader = context;
    struct entry entry;
    return !parse_site(loader, item, &entry) ||
           entry_set_add(&loader->exclusions->allowed, &entry) || fail_memory(loader->problem);
}

static bool take_suffix(void *context, const struct feed_item *item) {
    struct loader *loader = context;
    // '*' and '!' pass through a host's canonical form, which gives the rule in Punycode.
    struct url url;
    if (url_parse(&loader->exclusions->parser, item->text, &url) == URL_OK) {
        buffer_append_span(&loader->exclusions->suffixes, url.host);
        buffer_append_byte(&loader->exclusions->suffixes, '\n');
        loader->taken++;
    }
    return true;
}

static void ignore_item(void *context, uint64_t line, struct span text, const char *reason) {
    (void)context, (void)line, (void)text, (void)reason;
}

static bool load(struct loader *loader, const char *option, const char *location,
                 const struct feed_context *context,
                 bool (*take)(void *, const struct feed_item *)) {
    struct problem *problem = loader->problem;
    const struct feed_sink sink = {loader, take, .skip = ignore_item};
    problem->text[0] = '\0';
    loader->taken = 0;
    if ((take == take_suffix ? feed_read_suffixes : feed_read_sites)(location, context, &sink,
                                                                     problem) != FEED_OK) {
        return fail(problem, "%s: %s; the list is unchanged", option, problem->text);
    }
    if (problem->text[0]) {
        loader->warn("%s: %s", option, problem->text);
    }
    // An allow list may well be empty; a popularity list that is has lost its contents.
    return loader->taken || take == take_allowed ||
           fail(problem, "%s: one of its lists names no host; the list is unchanged", option);
}

bool site_lists_load(struct exclusions *exclusions, const struct config *config,
                     const struct feed_context *context, warning_function warn,
                     struct problem *problem) {
    struct loader loader = {.exclusions = exclusions, .problem = problem, .warn = warn};
    exclusions->parser.to_ascii = idna_to_ascii;
    bool ok =
        !config->suffixes || load(&loader, "--suffixes", config->suffixes, context, take_suffix);
    for (size_t i = 0; ok && i < BUFFER_COUNT(&config->protect, char *); i++) {
        ok = load(&loader, "--protect", BUFFER_ITEMS(&config->protect, char *)[i], context,
                  take_protected);
    }
    for (size_t i = 0; ok && i < BUFFER_COUNT(&config->allow, char *); i++) {
        ok = load(&loader, "--allow", BUFFER_ITEMS(&config->allow, char *)[i], context,
                  take_allowed);
    }
    buffer_free(&loader.text);
    return ok && exclusions_prepare(exclusions, problem);
}

struct allowed_site {
    struct entry entry;
    warning_function warn;
};

static void warn_of_cover(void *context, const struct entry *cover,
                          const struct record_value *value) {
    const struct allowed_site *allowed = context;
    if (record_is_listed(value)) {
        allowed->warn("%.*s is allowed, but stays listed under %.*s; allow or remove that entry",
                      (int)allowed->entry.text.length, allowed->entry.text.data,
                      (int)entry_shown(cover).length, cover->text.data);
    }
}

void site_lists_warn_of_overruled(struct exclusions *exclusions, struct database *database,
                                  warning_function warn) {
    for (size_t i = 0; i < entry_set_count(&exclusions->allowed); i++) {
        struct allowed_site allowed = {entry_set_at(&exclusions->allowed, i), warn};
        visit_covering(database, entry_shown(&allowed.entry), warn_of_cover, &allowed);
    }
}
