#include "server/request.h"

const char *request_header(const struct request *request, const char *name) {
    return MHD_lookup_connection_value(request->connection->http, MHD_HEADER_KIND, name);
}

// MHD leaves the body out for HEAD and for 304. Without a reply it closes the connection.
static enum MHD_Result send_reply(struct request *request, unsigned status,
                                  const struct reply *reply) {
    if (!reply->response) {
        return MHD_NO;
    }
    bool has_body =
        status != MHD_HTTP_NOT_MODIFIED && !request_method_is(request, MHD_HTTP_METHOD_HEAD);
    uint64_t bytes = has_body ? reply->size : 0;
    request->site->traffic.requests[request->route][status]++;
    request->site->traffic.body_bytes += bytes;
    connection_begin_reply(request->connection, bytes);
    return MHD_queue_response(request->connection->http, status, reply->response);
}

// Searching for the quoted tag also finds it in a list, and with the W/ that proxies add.
enum MHD_Result request_send_file(struct request *request, const struct reply *file) {
    const char *known = request_header(request, MHD_HTTP_HEADER_IF_NONE_MATCH);
    bool unchanged = known && (strstr(known, file->etag) || strcmp(known, "*") == 0);
    return send_reply(request, unchanged ? MHD_HTTP_NOT_MODIFIED : MHD_HTTP_OK, file);
}

enum MHD_Result request_send_once(struct request *request, unsigned status, struct reply reply) {
    enum MHD_Result result = send_reply(request, status, &reply);
    reply_free(&reply);
    return result;
}

enum MHD_Result request_send_error(struct request *request, unsigned status, const char *message) {
    return request_send_once(request, status, reply_from_error(status, message));
}

enum MHD_Result request_refuse(struct request *request, unsigned status) {
    return request_send_error(request, status,
                              status == MHD_HTTP_CONTENT_TOO_LARGE
                                  ? "a request may be 4 MiB at most"
                                  : "too many large requests are under way; try again");
}
