// A feed's entry and a URL. The fast paths must agree with the general ones, and whatever the entry
// covers must be a hit in a filter made from it.
#include "core/match/match.h"
#include "core/match/sieve_draft.h"
#include "native/text/idna.h"
#include "store/exclusions.h"
#include "support.h"

static struct url_parser parser = {.to_ascii = idna_to_ascii};
static struct url_parser general_parser = {.to_ascii = idna_to_ascii};

static void require_printable(struct span text) {
    for (size_t i = 0; i < text.length; i++) {
        require(text.data[i] > ' ' && text.data[i] <= '~');
    }
}

static void compare_paths(const struct url *url, const struct url *general_url, bool any_case) {
    struct path_forms forms;
    struct path_forms general;
    require(path_forms_of(&parser, url, any_case, &forms));
    require(path_forms_general(&general_parser, general_url, any_case, &general));
    require(forms.count == general.count && forms.exact_count == general.exact_count);
    for (size_t i = 0; i < forms.count; i++) {
        require(span_equals(forms.forms[i], general.forms[i]));
        require_printable(forms.forms[i]);
    }
}

static void compare_parsers(struct span text) {
    for (int any_case = 0; any_case < 2; any_case++) {
        struct url url;
        struct url general;
        enum url_status status = url_parse(&parser, text, &url);
        require(status == url_parse_general(&general_parser, text, &general));
        if (status == URL_OK) {
            require(span_equals(url.scheme, general.scheme) && span_equals(url.host, general.host));
            require(url.dots == general.dots && url.is_address == general.is_address);
            require(url.has_userinfo == general.has_userinfo &&
                    url.ends_in_junk == general.ends_in_junk);
            compare_paths(&url, &general, any_case);
        }
    }
}

static void canonicalize_twice(struct span text) {
    struct buffer once = {0};
    struct buffer twice = {0};
    if (url_canonicalize(&parser, text, &once) == URL_OK) {
        require_printable(buffer_span(&once));
        // "a.1.." is a name, and no URL once its stray dots are gone.
        require(url_canonicalize(&parser, buffer_span(&once), &twice) == URL_INVALID ||
                span_equals(buffer_span(&once), buffer_span(&twice)));
    }
    buffer_free(&once);
    buffer_free(&twice);
}

static bool find_entry(void *context, const struct probed *probed) {
    struct entry_set *set = context;
    struct buffer text = {0};
    expression_append(&text, &probed->expression);
    bool is_found =
        probed_is_candidate(probed) && span_equals(buffer_span(&text), entry_set_at(set, 0).text);
    if (is_found) {
        buffer_append_byte(&set->scratch, '!');
    }
    buffer_free(&text);
    return !is_found;
}

// Whether the set's one entry covers the URL. Confirming the filter's hits must say the same.
static bool is_covered(struct entry_set *set, const struct sieve *sieve, struct span url) {
    struct span found;
    enum url_status status = entry_set_match(set, &parser, url, &found);
    enum match match = match_url(sieve, &parser, url);
    require(status != URL_INVALID || match == MATCH_INVALID);
    require(!found.length || match == MATCH_MAYBE);

    uint8_t matches[2];
    match_urls(sieve, &parser, (struct span[]){url, url}, 2, matches);
    require(matches[0] == match && matches[1] == match);

    set->scratch.length = 0;
    require(match_trace(sieve, &parser, url, find_entry, set) == match || match == MATCH_MAYBE);
    require((set->scratch.length > 0) == (found.length > 0));
    return found.length;
}

static void match_entry(const struct entry *entry, struct span written, struct span url) {
    struct entry_set set = {0};
    struct sieve_draft draft = {0};
    struct sieve sieve;
    require(entry_set_add(&set, entry));
    require(sieve_draft_from_set(&draft, &set, &parser, &(struct protections){0}, 0.5));
    require(!sieve_read(&sieve, buffer_span(&draft.bytes), false));

    require(is_covered(&set, &sieve, entry_shown(entry)));
    // Feeds have spellings of their own: defanging, wildcards, IPv6 without brackets.
    bool is_a_url = match_url(&sieve, &parser, written) != MATCH_INVALID && !entry->was_defanged &&
                    !span_starts_with(span_trim(written), SPAN("*."));
    require(is_covered(&set, &sieve, written) || !is_a_url);
    is_covered(&set, &sieve, url);
    sieve_draft_free(&draft);
    entry_set_free(&set);
}

static void use_as_entry(struct span written, bool any_case, struct span url) {
    static struct exclusions exclusions;
    static struct buffer text;
    require(exclusions.parser.to_ascii || exclusions_prepare(&exclusions, &(struct problem){0}));
    struct entry entry;
    if (entry_parse(&parser, written, any_case, &text, &entry) != ENTRY_OK) {
        return;
    }
    require_printable(entry.text);
    struct entry stored = entry_of_text(entry.text);
    require(stored.host_length == entry.host_length && stored.is_address == entry.is_address);
    require(exclusions_judge(&exclusions, &stored) == exclusions_judge(&exclusions, &entry));
    match_entry(&entry, written, url);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct span parts[2];
    split_input(data, size, parts, COUNT_OF(parts));
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        compare_parsers(parts[i]);
        canonicalize_twice(parts[i]);
    }
    use_as_entry(parts[0], false, parts[1]);
    use_as_entry(parts[0], true, parts[1]);
    free_copies(parts, COUNT_OF(parts));
    return 0;
}
