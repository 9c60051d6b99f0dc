#include "store/sources.h"

struct source_update sources_begin(struct record_value *value, const struct change *change,
                                   int64_t now) {
    bool is_new = !value->source_count && !(value->flags & RECORD_DELISTED);
    return (struct source_update){
        .value = value, .change = change, .now = now, .is_backlog = is_new};
}

static void drop_widened_sources(struct record_value *value) {
    for (size_t i = value->source_count; i--;) {
        if (value->sources[i].flags & SOURCE_WIDENED) {
            record_drop_source(value, value->sources[i].feed);
        }
    }
}

static bool has_readable_source(const struct record_value *value, uint8_t feed) {
    for (size_t i = 0; i < value->source_count; i++) {
        if (value->sources[i].feed == feed) {
            return !(value->sources[i].flags & SOURCE_PRIVATE);
        }
    }
    return false;
}

static void add_source(struct source_update *update, struct claim claim) {
    struct record_value *value = update->value;
    update->has_turned_private |= claim.is_private && has_readable_source(value, claim.feed);
    update->claimed[claim.feed / 64] |= UINT64_C(1) << claim.feed % 64;
    uint8_t flags =
        (claim.is_widened ? SOURCE_WIDENED : 0) | (claim.is_private ? SOURCE_PRIVATE : 0);
    record_set_source(value, (struct source){claim.feed, (uint8_t)claim.category, flags, 0});

    value->since_day = earlier_day(value->since_day, claim.since_day);
    update->is_backlog &= !claim.since_day && update->change->terms[claim.feed].is_first_read;
    if (claim.feed != MANUAL_FEED) {
        value->exclusion = claim.exclusion;
        update->is_judged = true;
    }
    if (claim.since_day) {
        value->flags &= ~RECORD_BACKLOG;
    }
}

void sources_apply(struct source_update *update, struct claim claim) {
    struct record_value *value = update->value;
    if (claim.narrows) {
        drop_widened_sources(value);
        return;
    }
    if (claim.feed == MANUAL_FEED) {
        value->flags = (value->flags & ~RECORD_DELISTED) | (claim.delists ? RECORD_DELISTED : 0);
    }
    if (claim.delists || claim.forgets) {
        record_drop_source(value, claim.feed);
    } else {
        add_source(update, claim);
    }
}

static bool has_expired(const struct source *source, const struct change *change, int64_t now) {
    return source->last_seen_at &&
           now - source->last_seen_at >= change->terms[source->feed].keep_seconds;
}

// Whether a source stays that its feed has not named in this run.
static bool outlasts(struct source *source, const struct change *change, int64_t now) {
    const struct feed_terms *terms = &change->terms[source->feed];
    switch (change->actions[source->feed]) {
    case FEED_KEEP:
        // `add` and `remove` know no feed's terms.
        return !terms->keep_seconds || !has_expired(source, change, now);
    case FEED_REPLACE:
        if (!source->last_seen_at) {
            source->last_seen_at = (uint32_t)(terms->last_read_at ? terms->last_read_at : now);
        }
        if (source->last_seen_at > now) {
            source->last_seen_at = (uint32_t)now;
        }
        // A build widens anew from the reports that are kept.
        return !terms->is_first_read && !(source->flags & SOURCE_WIDENED) &&
               !has_expired(source, change, now);
    default:
        return false;
    }
}

void sources_end(struct source_update *update) {
    struct record_value *value = update->value;
    uint8_t kept = 0;
    for (size_t i = 0; i < value->source_count; i++) {
        struct source source = value->sources[i];
        bool is_claimed = update->claimed[source.feed / 64] >> source.feed % 64 & 1;
        if (is_claimed || outlasts(&source, update->change, update->now)) {
            value->sources[kept++] = source;
        }
    }
    value->source_count = kept;
    // Today, for one that has no date or a date that a wrong clock gave it.
    value->since_day = earlier_day(value->since_day, (uint16_t)(update->now / SECONDS_IN_DAY));
    if (update->is_backlog && value->source_count) {
        value->flags |= RECORD_BACKLOG;
    }
}

bool sources_are_at_risk(const struct record_value *value, const struct change *change,
                         int64_t now) {
    for (size_t i = 0; i < value->source_count; i++) {
        struct source source = value->sources[i];
        if (change->actions[source.feed] != FEED_KEEP || !outlasts(&source, change, now)) {
            return true;
        }
    }
    return false;
}

bool change_risks_sources(const struct change *change) {
    for (size_t id = 0; id < FEED_ID_COUNT; id++) {
        if (change->actions[id] != FEED_KEEP || change->terms[id].keep_seconds) {
            return true;
        }
    }
    return false;
}
