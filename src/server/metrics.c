#include "server/metrics.h"

#include "native/text/text.h"

#include <inttypes.h>

static const char *const route_names[ROUTE_COUNT] = {
    [ROUTE_HASHED_FILE] = "file", [ROUTE_MANIFEST] = "manifest", [ROUTE_KEY] = "key",
    [ROUTE_PAGE] = "page",        [ROUTE_LOOKUP_V4] = "lookup",  [ROUTE_LOOKUP_V5] = "lookup_v5",
    [ROUTE_HEALTH] = "health",    [ROUTE_METRICS] = "metrics",   [ROUTE_UNKNOWN] = "unknown",
};

static void append_heading(struct buffer *out, const char *name, const char *help) {
    const char *type = span_ends_with(span_of(name), SPAN("_total")) ? "counter" : "gauge";
    text_append_format(out, "# HELP urlsieve_%s %s\n# TYPE urlsieve_%s %s\n", name, help, name,
                       type);
}

static void append_metric(struct buffer *out, const char *name, uint64_t value, const char *help) {
    append_heading(out, name, help);
    text_append_format(out, "urlsieve_%s %" PRIu64 "\n", name, value);
}

static void append_traffic(struct buffer *out, const struct traffic *traffic) {
    append_heading(out, "requests_total", "Requests answered.");
    for (enum route route = 0; route < ROUTE_COUNT; route++) {
        for (int status = 0; status < HTTP_STATUS_END; status++) {
            if (traffic->requests[route][status]) {
                text_append_format(
                    out, "urlsieve_requests_total{route=\"%s\",code=\"%d\"} %" PRIu64 "\n",
                    route_names[route], status, traffic->requests[route][status]);
            }
        }
    }
    append_metric(out, "response_bytes_total", traffic->body_bytes, "Bytes in reply bodies.");
    append_heading(out, "lookup_urls_total", "URLs checked through the Lookup API.");
    for (int verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        text_append_format(out, "urlsieve_lookup_urls_total{verdict=\"%s\"} %" PRIu64 "\n",
                           verdict_name(verdict), traffic->verdicts[verdict]);
    }
}

static void append_label(struct buffer *out, const char *text) {
    for (; *text; text++) {
        if (*text == '\n') {
            buffer_append_span(out, SPAN("\\n"));
        } else if (*text == '"' || *text == '\\') {
            text_append_format(out, "\\%c", *text);
        } else {
            buffer_append_byte(out, *text);
        }
    }
}

static void append_feeds(struct buffer *out, const struct manifest *manifest) {
    append_heading(out, "feed_changed_timestamp_seconds", "When a feed's entries last changed.");
    for (size_t i = 0; i < manifest->feed_count; i++) {
        const struct manifest_feed *feed = &manifest->feeds[i];
        if (feed->changed_at) {
            buffer_append_span(out, SPAN("urlsieve_feed_changed_timestamp_seconds{feed=\""));
            append_label(out, feed->name);
            text_append_format(out, "\"} %" PRId64 "\n", feed->changed_at / 1000);
        }
    }
}

static void append_version(struct buffer *out, const struct manifest *manifest) {
    append_metric(out, "list_version", manifest->version, "The version being served.");
    append_metric(out, "list_entries", manifest->entries, "Entries in the list.");
    append_metric(out, "list_built_timestamp_seconds", manifest->built_at / 1000,
                  "When the list was last built.");
    append_metric(out, "list_stale_timestamp_seconds", manifest->stale_at / 1000,
                  "When the list turns stale.");
    append_feeds(out, manifest);
}

static void append_list(struct buffer *out, const struct live_list *list) {
    if (list->reader) {
        append_version(out, reader_manifest(list->reader));
    }
    append_metric(out, "list_failing", list->failing ? 1 : 0,
                  "1 while the version on disk does not open.");
    append_metric(out, "file_cache_bytes", list->files.bytes, "Bytes of files kept in memory.");
}

static void append_builds(struct buffer *out, const struct builder *builder) {
    append_heading(out, "builds_total", "Builds that have ended.");
    for (enum build_end end = 0; end < BUILD_END_COUNT; end++) {
        text_append_format(out, "urlsieve_builds_total{result=\"%s\"} %" PRIu64 "\n",
                           build_end_name(end), builder->ends[end]);
    }
    append_metric(out, "build_running", builder->process ? 1 : 0, "1 while a build runs.");
    append_metric(out, "build_failures", builder->failures,
                  "Builds that have published nothing since one last did.");
}

static void append_connections(struct buffer *out, const struct connections *connections) {
    append_metric(out, "connections", connections->count, "Open connections.");
    append_metric(out, "request_bytes", connections->held_bytes,
                  "Bytes held for Lookup requests under way.");
    append_metric(out, "connections_timed_out_total", connections->dropped_late,
                  "Connections closed for being idle or slow.");
    append_metric(out, "connections_evicted_total", connections->dropped_for_room,
                  "Connections closed to make room for new ones.");
}

void metrics_append(struct buffer *out, const struct site *site) {
    append_traffic(out, &site->traffic);
    append_list(out, &site->list);
    if (site->builder.arguments) {
        append_builds(out, &site->builder);
    }
    append_connections(out, &site->connections);
}
