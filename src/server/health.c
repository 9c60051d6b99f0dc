#include "server/health.h"

#include "native/text/json.h"
#include "native/text/text.h"

bool health_is_ok(const struct site *site) {
    return !site->list.failing;
}

static void write_build(struct json *json, const struct builder *builder) {
    json_open_object(json, "build");
    json_bool(json, "running", builder->process != 0);
    if (builder->last_ended_at) {
        json_string(json, "result", build_end_name(builder->last_end));
        json_string(json, "endedAt", text_of_time(builder->last_ended_at).text);
    }
    json_integer(json, "failures", builder->failures);
    json_close_object(json);
}

void health_append(struct buffer *out, const struct site *site) {
    struct json json = json_begin(out);
    json_open_object(&json, NULL);
    json_bool(&json, "ok", health_is_ok(site));
    if (site->list.reader) {
        const struct manifest *manifest = reader_manifest(site->list.reader);
        json_integer(&json, "version", manifest->version);
        json_bool(&json, "stale", clock_now() > manifest->stale_at);
    }
    if (site->builder.arguments) {
        write_build(&json, &site->builder);
    }
    json_close_object(&json);
    json_end(&json);
}
