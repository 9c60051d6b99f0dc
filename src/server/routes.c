#include "server/routes.h"

#include "page/page.h"
#include "server/health.h"
#include "server/lookup/lookup.h"
#include "server/metrics.h"

#include <errno.h>
#include <stdlib.h>

static enum MHD_Result send_unopened(struct request *request, const char *when_missing) {
    if (errno == ENOENT || errno == ENOTDIR || errno == ELOOP) {
        return request_send_error(request, MHD_HTTP_NOT_FOUND, when_missing);
    }
    return request_send_error(request, MHD_HTTP_SERVICE_UNAVAILABLE,
                              "the file is damaged or cannot be read");
}

static enum MHD_Result answer_hashed_file(struct request *request) {
    struct live_list *list = &request->site->list;
    struct reply spare = {0};
    const struct reply *file =
        public_hashed_file(&list->files, reader_folder(list->reader), &request->file, &spare);
    if (!file) {
        return send_unopened(request, "the list has no such file");
    }
    enum MHD_Result result = request_send_file(request, file);
    reply_free(&spare);
    return result;
}

static enum MHD_Result answer_manifest(struct request *request) {
    return request_send_file(request, &request->site->list.manifest);
}

static enum MHD_Result answer_key(struct request *request) {
    return request_send_file(request, &request->site->list.key);
}

static enum MHD_Result answer_page(struct request *request) {
    struct reply page;
    if (!public_page(reader_folder(request->site->list.reader), &page)) {
        return send_unopened(request, "the list has no page yet; its next build writes one");
    }
    return request_send_once(request, MHD_HTTP_OK, page);
}

static enum MHD_Result answer_health(struct request *request) {
    struct buffer body = {0};
    health_append(&body, request->site);
    unsigned status = health_is_ok(request->site) ? MHD_HTTP_OK : MHD_HTTP_SERVICE_UNAVAILABLE;
    return request_send_once(request, status, reply_from_buffer(&body, TYPE_JSON, "no-store"));
}

static enum MHD_Result answer_metrics(struct request *request) {
    struct buffer body = {0};
    metrics_append(&body, request->site);
    return request_send_once(request, MHD_HTTP_OK,
                             reply_from_buffer(&body, "text/plain; version=0.0.4", "no-store"));
}

enum methods {
    GETS = 1,
    POSTS = 2,
};

static const char *const method_names[] = {
    [GETS] = "GET, HEAD, OPTIONS",
    [POSTS] = "POST, OPTIONS",
    [GETS | POSTS] = "GET, HEAD, POST, OPTIONS",
};

static const struct {
    const char *path;
    enum MHD_Result (*answer)(struct request *request);
    unsigned methods;
    bool works_without_list;
} routes[ROUTE_UNKNOWN] = {
    [ROUTE_HASHED_FILE] = {NULL, answer_hashed_file, .methods = GETS},
    [ROUTE_MANIFEST] = {"/" MANIFEST_FILE, answer_manifest, .methods = GETS},
    [ROUTE_KEY] = {"/" PUBLIC_KEY_FILE, answer_key, .methods = GETS},
    [ROUTE_PAGE] = {"/" PAGE_FILE, answer_page, .methods = GETS},
    [ROUTE_LOOKUP_V4] = {"/v4/threatMatches:find", lookup_answer_v4, .methods = POSTS},
    [ROUTE_LOOKUP_V5] = {"/v5/urls:search", lookup_answer_v5, .methods = GETS | POSTS},
    [ROUTE_HEALTH] = {"/healthz", answer_health, .methods = GETS, .works_without_list = true},
    [ROUTE_METRICS] = {"/metrics", answer_metrics, .methods = GETS, .works_without_list = true},
};

static enum route find_route(const char *path, struct hashed_name *file) {
    if (hashed_name_parse(path, file)) {
        return ROUTE_HASHED_FILE;
    }
    if (strcmp(path, "/") == 0) {
        return ROUTE_PAGE;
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
    return request_send_once(request, MHD_HTTP_NO_CONTENT, reply);
}

static bool takes_method(const struct request *request, unsigned methods) {
    if (request_method_is(request, MHD_HTTP_METHOD_GET) ||
        request_method_is(request, MHD_HTTP_METHOD_HEAD)) {
        return methods & GETS;
    }
    return (methods & POSTS) && request_method_is(request, MHD_HTTP_METHOD_POST);
}

static enum MHD_Result answer_other_method(struct request *request, unsigned methods) {
    if (request_method_is(request, MHD_HTTP_METHOD_OPTIONS)) {
        return answer_preflight(request, method_names[methods]);
    }
    struct reply reply =
        reply_from_error(MHD_HTTP_METHOD_NOT_ALLOWED, methods & GETS ? "use GET" : "use POST");
    reply_add_header(&reply, MHD_HTTP_HEADER_ALLOW, method_names[methods]);
    return request_send_once(request, MHD_HTTP_METHOD_NOT_ALLOWED, reply);
}

static enum MHD_Result answer(struct request *request) {
    if (request->route == ROUTE_UNKNOWN) {
        return request_send_error(request, MHD_HTTP_NOT_FOUND,
                                  "nothing is here; the list's page is at /");
    }
    if (!takes_method(request, routes[request->route].methods)) {
        return answer_other_method(request, routes[request->route].methods);
    }
    // A file that is named by its content is the same in every version.
    if (request->route != ROUTE_HASHED_FILE) {
        live_list_refresh(&request->site->list);
    }
    if (!request->site->list.reader && !routes[request->route].works_without_list) {
        return request_send_error(request, MHD_HTTP_SERVICE_UNAVAILABLE,
                                  "the list is not built yet; try again soon");
    }
    return routes[request->route].answer(request);
}

// Any other reply waits for the request's end, since MHD closes the connection after an early one.
static enum MHD_Result refuse_declared_excess(struct request *request) {
    const char *length = request_header(request, MHD_HTTP_HEADER_CONTENT_LENGTH);
    return length && strtoull(length, NULL, 10) > REQUEST_MAX_BYTES
               ? request_refuse(request, MHD_HTTP_CONTENT_TOO_LARGE)
               : MHD_YES;
}

// MHD takes no reply in the middle of a body, so the rest of a refused one is read and dropped.
static enum MHD_Result take_piece(struct connection *connection, struct span piece) {
    if (connection->refusal) {
        return MHD_YES;
    }
    if (connection->body.length + piece.length > REQUEST_MAX_BYTES) {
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
    return request.connection->refusal ? request_refuse(&request, request.connection->refusal)
                                       : answer(&request);
}
