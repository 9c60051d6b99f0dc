#include "sites/known_sites.h"

#include "core/base/hash.h"
#include "core/match/protection.h"
#include "native/system/embed.h"

#include <pthread.h>
#include <stdatomic.h>

EMBED(known_sites_text, "filters/known-sites.txt");

// A slot holds a line's offset in its low bits, and the top of its name's hash above them.
enum {
    SLOT_COUNT = 1 << 18,
    OFFSET_BITS = 22,
    OFFSET_MASK = (1 << OFFSET_BITS) - 1,
};

static uint32_t slots[SLOT_COUNT];
static pthread_once_t slots_once = PTHREAD_ONCE_INIT;
static atomic_bool has_slots;

static const char *first_line(void) {
    return strstr(known_sites_text, "\n\n") + 2;
}

static const char *text_end(void) {
    static _Thread_local const char *end;
    if (!end) {
        end = strchr(known_sites_text, '\0');
    }
    return end;
}

static struct span name_at(const char *line) {
    return (struct span){line, strcspn(line, " \n")};
}

static const char *line_after(struct span name) {
    const char *end = name.data + name.length;
    return (*end == '\n' ? end : strchr(end, '\n')) + 1;
}

static uint32_t tag_of(uint64_t hash) {
    return (uint32_t)(hash >> 32) & ~(uint32_t)OFFSET_MASK;
}

static void fill_slots(void) {
    for (const char *line = first_line(); *line;) {
        struct span name = name_at(line);
        uint64_t hash = hash_bytes(name.data, name.length, 0);
        size_t at = hash % SLOT_COUNT;
        while (slots[at]) {
            at = (at + 1) % SLOT_COUNT;
        }
        slots[at] = tag_of(hash) | (uint32_t)(line - known_sites_text);
        line = line_after(name);
    }
    has_slots = true;
}

void known_sites_index(void) {
    pthread_once(&slots_once, fill_slots);
}

static const char *find_in_slots(struct span name) {
    uint64_t hash = hash_bytes(name.data, name.length, 0);
    for (size_t at = hash % SLOT_COUNT; slots[at]; at = (at + 1) % SLOT_COUNT) {
        uint32_t offset = slots[at] & OFFSET_MASK;
        const char *line = known_sites_text + offset;
        if (slots[at] - offset == tag_of(hash) && span_equals(name_at(line), name)) {
            return line;
        }
    }
    return NULL;
}

static const char *find_by_halving(struct span name) {
    for (const char *low = first_line(), *high = text_end(); low < high;) {
        const char *line = low + (high - low) / 2;
        while (line[-1] != '\n') {
            line--;
        }
        int order = span_compare(name, name_at(line));
        if (order == 0) {
            return line;
        }
        if (order < 0) {
            high = line;
        } else {
            low = line_after(name_at(line));
        }
    }
    return NULL;
}

static enum known_kind kind_of(struct span name) {
    const char *line = has_slots ? find_in_slots(name) : find_by_halving(name);
    if (!line) {
        return KNOWN_NOT;
    }
    const char *rest = line + name.length;
    if (rest[0] == '\n') {
        return KNOWN_SITE;
    }
    return rest[1] == 'h' ? KNOWN_HOSTING : KNOWN_SHARED;
}

static struct span last_two_labels(struct span host) {
    return host_with_next_label(host, host_with_next_label(host, SPAN("")));
}

void known_sites_prefetch(struct span host) {
    struct span name = last_two_labels(host);
    __builtin_prefetch(&slots[hash_bytes(name.data, name.length, 0) % SLOT_COUNT]);
}

struct known_host known_sites_find(struct span host) {
    struct known_host found = {.kind = KNOWN_NOT};
    struct span name = last_two_labels(host);
    // The parents of a known name are known, so the first unknown one ends the search.
    for (enum known_kind kind; name.length && (kind = kind_of(name)) != KNOWN_NOT;
         name = host_with_next_label(host, name)) {
        if (name.length == host.length) {
            found.kind = kind;
            break;
        }
        found.parent = name;
        if (kind != KNOWN_SITE || found.above == KNOWN_NOT) {
            found.above = kind;
        }
    }
    return found;
}

uint64_t known_sites_digest(void) {
    return hash_bytes(known_sites_text, (size_t)(text_end() - known_sites_text), 0);
}

struct known_walk known_sites_walk(void) {
    return (struct known_walk){.line = first_line()};
}

bool known_sites_next_hash(struct known_walk *walk, uint64_t *hash) {
    if (walk->has_www_hash) {
        walk->has_www_hash = false;
        *hash = walk->www_hash;
        return true;
    }
    if (!*walk->line) {
        return false;
    }
    struct span name = name_at(walk->line);
    char www[sizeof "www." + ENTRY_MAX_HOST_BYTES] = "www.";
    memcpy(www + strlen("www."), name.data, name.length);
    *hash = hash_bytes(name.data, name.length, 0);
    *walk = (struct known_walk){line_after(name), true,
                                hash_bytes(www, strlen("www.") + name.length, 0)};
    return true;
}
