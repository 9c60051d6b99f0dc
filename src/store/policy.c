#include "store/policy.h"

#include "native/idna.h"

// The assembler copies these files into the program.
#define EMBED(name, path)                                                                          \
    __asm__(".pushsection .rodata\n.globl " #name "\n.hidden " #name "\n" #name                    \
            ": .incbin \"" path "\"\n.byte 0\n.popsection");                                       \
    extern const char(name)[]

EMBED(built_in_sites, "filters/protected.txt");
EMBED(built_in_suffixes, "filters/public-suffixes.txt");

bool policy_prepare(struct policy *policy, struct problem *problem) {
    policy->parser.to_ascii = idna_to_ascii;
    bool ok = !policy->sites.failed && !policy->suffixes.failed &&
              guard_add_suffixes(&policy->guard, span_of(built_in_suffixes)) &&
              guard_add_suffixes(&policy->guard, buffer_span(&policy->suffixes)) &&
              guard_add_sites(&policy->guard, span_of(built_in_sites)) &&
              guard_add_sites(&policy->guard, buffer_span(&policy->sites));
    return ok || fail_memory(problem);
}

void policy_load(struct policy *policy, struct database *database) {
    buffer_append_span(&policy->sites, database_text(database, "protected"));
    buffer_append_span(&policy->suffixes, database_text(database, "suffixes"));
}

void policy_save(const struct policy *policy, struct database *database) {
    database_set_text(database, "protected", buffer_span(&policy->sites));
    database_set_text(database, "suffixes", buffer_span(&policy->suffixes));
}

uint8_t policy_judge(struct policy *policy, const struct entry *entry) {
    struct span cover = {0};
    if (entry_set_count(&policy->allowed)) {
        entry_set_match(&policy->allowed, &policy->parser, entry_shown(entry), &cover);
    }
    return cover.length ? EXCLUSION_ALLOWED : (uint8_t)guard_judge(&policy->guard, entry);
}

void policy_free(struct policy *policy) {
    buffer_free(&policy->sites);
    buffer_free(&policy->suffixes);
    entry_set_free(&policy->allowed);
    guard_free(&policy->guard);
    url_parser_free(&policy->parser);
}
