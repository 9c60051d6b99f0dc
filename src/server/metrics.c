#include "server/metrics.h"

#include "native/text/text.h"

#include <inttypes.h>

static const char *const route_names[ROUTE_COUNT] = {
    [ROUTE_HASHED_FILE] = "file", [ROUTE_MANIFEST] = "manifest", [ROUTE_KEY] = "key",
    [ROUTE_LOOKUP] = "lookup",    [ROUTE_HEALTH] = "health",     [ROUTE_METRICS] = "metrics",
    [ROUTE_UNKNOWN] = "unknown",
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

static void append_traffic(struct buffer *out, const struct metrics *metrics) {
    append_heading(out, "requests_total", "Requests answered.");
    for (enum route route = 0; route < ROUTE_COUNT; route++) {
        for (int status = 0; status < HTTP_STATUS_END; status++) {
            if (metrics->requests[route][status]) {
                text_append_format(
                    out, "urlsieve_requests_total{route=\"%s\",code=\"%d\"} %" PRIu64 "\n",
                    route_names[route], status, metrics->requests[route][status]);
            }
        }
    }
    append_metric(out, "response_bytes_total", metrics->body_bytes, "Bytes in reply bodies.");
    append_heading(out, "lookup_urls_total", "URLs checked through the Lookup API.");
    for (int verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        text_append_format(out, "urlsieve_lookup_urls_total{verdict=\"%s\"} %" PRIu64 "\n",
                           verdict_name(verdict), metrics->verdicts[verdict]);
    }
}

static void append_list(struct buffer *out, const struct live_list *list) {
    const struct manifest *manifest = reader_manifest(list->version.reader);
    append_metric(out, "list_version", manifest->version, "The version being served.");
    append_metric(out, "list_entries", manifest->entries, "Entries in the list.");
    append_metric(out, "list_built_timestamp_seconds", manifest->built_at / 1000,
                  "When the list was last built.");
    append_metric(out, "list_stale_timestamp_seconds", manifest->stale_at / 1000,
                  "When the list turns stale.");
    append_metric(out, "list_failing", list->failing, "1 while the version on disk does not open.");
    append_metric(out, "file_cache_bytes", list->files.bytes, "Bytes of files kept in memory.");
}

void metrics_append(struct buffer *out, const struct metrics *metrics, const struct live_list *list,
                    const struct connections *connections) {
    append_traffic(out, metrics);
    append_list(out, list);
    append_metric(out, "connections", connections->count, "Open connections.");
    append_metric(out, "request_bytes", connections->held_bytes,
                  "Bytes held for Lookup requests under way.");
    append_metric(out, "connections_timed_out_total", connections->dropped_late,
                  "Connections closed for being idle or slow.");
    append_metric(out, "connections_evicted_total", connections->dropped_for_room,
                  "Connections closed to make room for new ones.");
}
