#include "server/routes.h"

#include "native/text/text.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

#define INVALID_HEADER "Urlsieve-Invalid"

struct request {
    struct site *site;
    struct connection *connection;
    const char *method;
    enum route route;
    struct hashed_name file;
};

static bool method_is(const struct request *request, const char *method) {
    return strcmp(request->method, method) == 0;
}

static const char *header(const struct request *request, const char *name) {
    return MHD_lookup_connection_value(request->connection->http, MHD_HEADER_KIND, name);
}

// MHD leaves the body out for HEAD and for 304. Without a reply it closes the connection.
static enum MHD_Result send_kept(struct request *request, unsigned status,
                                 const struct reply *reply) {
    if (!reply->response) {
        return MHD_NO;
    }
    bool has_body = status != MHD_HTTP_NOT_MODIFIED && !method_is(request, MHD_HTTP_METHOD_HEAD);
    uint64_t bytes = has_body ? reply->size : 0;
    request->site->metrics.requests[request->route][status]++;
    request->site->metrics.body_bytes += bytes;
    connection_begin_reply(request->connection, bytes);
    return MHD_queue_response(request->connection->http, status, reply->response);
}

static enum MHD_Result send_once(struct request *request, unsigned status, struct reply reply) {
    enum MHD_Result result = send_kept(request, status, &reply);
    reply_free(&reply);
    return result;
}

static enum MHD_Result send_error(struct request *request, unsigned status, const char *message) {
    return send_once(request, status, reply_from_error(status, message));
}

static enum MHD_Result send_refusal(struct request *request, unsigned status) {
    return send_error(request, status,
                      status == MHD_HTTP_CONTENT_TOO_LARGE
                          ? "a request may be 4 MiB at most"
                          : "too many large requests are under way; try again");
}

// Searching for the quoted tag also finds it in a list, and with the W/ that proxies add.
static enum MHD_Result send_file(struct request *request, const struct reply *file) {
    const char *known = header(request, MHD_HTTP_HEADER_IF_NONE_MATCH);
    bool unchanged = known && (strstr(known, file->etag) || strcmp(known, "*") == 0);
    return send_kept(request, unchanged ? MHD_HTTP_NOT_MODIFIED : MHD_HTTP_OK, file);
}

static enum MHD_Result answer_hashed_file(struct request *request) {
    struct live_list *list = &request->site->list;
    struct reply spare = {0};
    const struct reply *file =
        public_hashed_file(&list->files, list->folder.text, &request->file, &spare);
    if (!file) {
        bool missing = errno == ENOENT || errno == ENOTDIR || errno == ELOOP;
        return missing ? send_error(request, MHD_HTTP_NOT_FOUND, "the list has no such file")
                       : send_error(request, MHD_HTTP_SERVICE_UNAVAILABLE,
                                    "the file is damaged or cannot be read");
    }
    enum MHD_Result result = send_file(request, file);
    reply_free(&spare);
    return result;
}

static const struct version *newest_version(struct request *request) {
    live_list_refresh(&request->site->list);
    return &request->site->list.version;
}

static enum MHD_Result answer_manifest(struct request *request) {
    return send_file(request, &newest_version(request)->manifest);
}

static enum MHD_Result answer_key(struct request *request) {
    return send_file(request, &newest_version(request)->key);
}

static enum MHD_Result send_matches(struct request *request, struct lookup_answer *answer) {
    for (int verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        request->site->metrics.verdicts[verdict] += answer->verdicts[verdict];
    }
    if (!connection_hold(request->connection, answer->json.length)) {
        return send_refusal(request, MHD_HTTP_SERVICE_UNAVAILABLE);
    }
    struct reply reply = reply_from_buffer(&answer->json, TYPE_JSON, "no-store");
    reply_allow_any_origin(&reply);
    // Not in the body: many clients take any body but {} for a match, or refuse unknown fields.
    if (answer->invalid.length) {
        reply_add_header(&reply, INVALID_HEADER, answer->invalid.data);
        reply_add_header(&reply, MHD_HTTP_HEADER_ACCESS_CONTROL_EXPOSE_HEADERS, INVALID_HEADER);
    }
    return send_once(request, MHD_HTTP_OK, reply);
}

static enum MHD_Result answer_lookup(struct request *request) {
    struct lookup_request lookup;
    struct problem problem;
    enum MHD_Result result;
    if (lookup_request_parse(&lookup, &request->connection->body, &problem)) {
        struct lookup_answer answer = {0};
        lookup_find(newest_version(request)->reader, &lookup, &answer);
        result = send_matches(request, &answer);
        lookup_answer_free(&answer);
    } else {
        result = send_error(request, MHD_HTTP_BAD_REQUEST, problem.text);
    }
    lookup_request_free(&lookup);
    return result;
}

// A stale list passes: a load balancer that dropped every server for it would end all protection.
static enum MHD_Result answer_health(struct request *request) {
    const struct manifest *manifest = reader_manifest(newest_version(request)->reader);
    bool failing = request->site->list.failing;
    bool stale = time(NULL) > manifest->stale_at / 1000;
    struct buffer body = {0};
    text_append_format(&body, "{\"ok\":%s,\"version\":%" PRId64 ",\"stale\":%s}\n",
                       failing ? "false" : "true", manifest->version, stale ? "true" : "false");
    return send_once(request, failing ? MHD_HTTP_SERVICE_UNAVAILABLE : MHD_HTTP_OK,
                     reply_from_buffer(&body, TYPE_JSON, "no-store"));
}

static enum MHD_Result answer_metrics(struct request *request) {
    struct site *site = request->site;
    struct buffer body = {0};
    live_list_refresh(&site->list);
    metrics_append(&body, &site->metrics, &site->list, &site->connections);
    return send_once(request, MHD_HTTP_OK,
                     reply_from_buffer(&body, "text/plain; version=0.0.4", "no-store"));
}

static const struct {
    const char *path;
    enum MHD_Result (*answer)(struct request *request);
} routes[ROUTE_UNKNOWN] = {
    [ROUTE_HASHED_FILE] = {NULL, answer_hashed_file},
    [ROUTE_MANIFEST] = {"/" MANIFEST_FILE, answer_manifest},
    [ROUTE_KEY] = {"/" PUBLIC_KEY_FILE, answer_key},
    [ROUTE_LOOKUP] = {"/v4/threatMatches:find", answer_lookup},
    [ROUTE_HEALTH] = {"/healthz", answer_health},
    [ROUTE_METRICS] = {"/metrics", answer_metrics},
};

static enum route find_route(const char *path, struct hashed_name *file) {
    if (hashed_name_parse(path, file)) {
        return ROUTE_HASHED_FILE;
    }
    enum route route = ROUTE_MANIFEST;
    while (route < ROUTE_UNKNOWN && strcmp(path, routes[route].path) != 0) {
        route++;
    }
    return route;
}

static enum MHD_Result answer_preflight(struct request *request, const char *methods) {
    struct reply reply = reply_from_buffer(&(struct buffer){0}, TYPE_TEXT, "no-store");
    reply_allow_any_origin(&reply);
    reply_add_header(&reply, MHD_HTTP_HEADER_ALLOW, methods);
    reply_add_header(&reply, MHD_HTTP_HEADER_ACCESS_CONTROL_ALLOW_METHODS, methods);
    reply_add_header(&reply, MHD_HTTP_HEADER_ACCESS_CONTROL_ALLOW_HEADERS, "*");
    reply_add_header(&reply, MHD_HTTP_HEADER_ACCESS_CONTROL_MAX_AGE, "86400");
    return send_once(request, MHD_HTTP_NO_CONTENT, reply);
}

static enum MHD_Result answer(struct request *request) {
    if (request->route == ROUTE_UNKNOWN) {
        return send_error(request, MHD_HTTP_NOT_FOUND,
                          "nothing is here; the list starts at /" MANIFEST_FILE);
    }
    bool posts = request->route == ROUTE_LOOKUP;
    if (method_is(request, posts ? MHD_HTTP_METHOD_POST : MHD_HTTP_METHOD_GET) ||
        (!posts && method_is(request, MHD_HTTP_METHOD_HEAD))) {
        return routes[request->route].answer(request);
    }
    const char *methods = posts ? "POST, OPTIONS" : "GET, HEAD, OPTIONS";
    if (method_is(request, MHD_HTTP_METHOD_OPTIONS)) {
        return answer_preflight(request, methods);
    }
    struct reply reply =
        reply_from_error(MHD_HTTP_METHOD_NOT_ALLOWED, posts ? "use POST" : "use GET");
    reply_add_header(&reply, MHD_HTTP_HEADER_ALLOW, methods);
    return send_once(request, MHD_HTTP_METHOD_NOT_ALLOWED, reply);
}

// Any other reply waits for the request's end, since MHD closes the connection after an early one.
static enum MHD_Result refuse_declared_excess(struct request *request) {
    const char *length = header(request, MHD_HTTP_HEADER_CONTENT_LENGTH);
    return length && strtoull(length, NULL, 10) > LOOKUP_MAX_BYTES
               ? send_refusal(request, MHD_HTTP_CONTENT_TOO_LARGE)
               : MHD_YES;
}

// MHD takes no reply in the middle of a body, so the rest of a refused one is read and dropped.
static enum MHD_Result take_piece(struct connection *connection, struct span piece) {
    if (connection->refusal) {
        return MHD_YES;
    }
    if (connection->body.length + piece.length > LOOKUP_MAX_BYTES) {
        connection->refusal = MHD_HTTP_CONTENT_TOO_LARGE;
    } else if (!connection_hold(connection, piece.length)) {
        connection->refusal = MHD_HTTP_SERVICE_UNAVAILABLE;
    } else {
        buffer_append_span(&connection->body, piece);
    }
    return connection->body.failed ? MHD_NO : MHD_YES;
}

enum MHD_Result route_request(void *closure, struct MHD_Connection *http, const char *path,
                              const char *method, const char *version, const char *piece,
                              size_t *piece_size, void **request_context) {
    (void)version;
    struct request request = {closure, *request_context, method, .route = ROUTE_UNKNOWN};
    if (!request.connection) {
        *request_context = request.connection = connection_begin_request(http);
        return request.connection ? refuse_declared_excess(&request) : MHD_NO;
    }
    if (*piece_size) {
        struct span bytes = {piece, *piece_size};
        *piece_size = 0;
        return take_piece(request.connection, bytes);
    }
    request.route = find_route(path, &request.file);
    return request.connection->refusal ? send_refusal(&request, request.connection->refusal)
                                       : answer(&request);
}
