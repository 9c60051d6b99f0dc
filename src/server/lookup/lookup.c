#include "server/lookup/lookup.h"

#include "feed/unpack/gunzip.h"
#include "server/lookup/v4.h"
#include "server/lookup/v5.h"

#include <strings.h>

#define TYPE_PROTOBUF "application/x-protobuf"

static bool unpack_within_limit(struct gunzip *gunzip, struct span packed, struct buffer *plain,
                                struct problem *problem) {
    while (packed.length && plain->length <= REQUEST_MAX_BYTES) {
        struct span block;
        const char *wrong = gunzip_step(gunzip, &packed, &block);
        if (wrong) {
            return fail(problem, "the request is not valid gzip: %s", wrong);
        }
        buffer_append_span(plain, block);
    }
    if (plain->length > REQUEST_MAX_BYTES) {
        return fail(problem, "a request may be 4 MiB at most, also when unpacked");
    }
    if (!gunzip_is_whole(gunzip)) {
        return fail(problem, "the request's gzip is cut short");
    }
    return !plain->failed || fail_memory(problem);
}

// Google's Java client packs every body.
static bool read_body(struct request *request, struct buffer *plain, struct problem *problem) {
    struct buffer *body = &request->connection->body;
    const char *encoding = request_header(request, MHD_HTTP_HEADER_CONTENT_ENCODING);
    if (!encoding || strcasecmp(encoding, "identity") == 0) {
        *plain = *body;
        *body = (struct buffer){0};
        return true;
    }
    if (strcasecmp(encoding, "gzip") != 0) {
        return fail(problem, "Content-Encoding may only be gzip");
    }
    struct gunzip *gunzip = gunzip_new();
    bool ok = gunzip ? unpack_within_limit(gunzip, buffer_span(body), plain, problem)
                     : fail_memory(problem);
    gunzip_free(gunzip);
    return ok;
}

// Not in the body: many clients take any body but {} for a match, or refuse unknown fields.
static void add_remarks(struct reply *reply, const struct search *search) {
    static const char *const headers[REMARK_COUNT] = {
        [REMARK_INVALID] = "Urlsieve-Invalid",
        [REMARK_UNCONFIRMED] = "Urlsieve-Unconfirmed",
        [REMARK_WIDENED] = "Urlsieve-Widened",
    };
    for (enum remark remark = 0; remark < REMARK_COUNT; remark++) {
        if (search->remarks[remark].failed) {
            reply_free(reply);
        } else if (search->remarks[remark].length) {
            reply_add_header(reply, headers[remark], search->remarks[remark].data);
            reply_add_header(reply, MHD_HTTP_HEADER_ACCESS_CONTROL_EXPOSE_HEADERS, headers[remark]);
        }
    }
}

struct api {
    bool (*read_query)(struct request *request, struct buffer *body, struct query *query,
                       struct problem *problem);
    void (*append_answer)(struct buffer *out, struct search *search);
};

static enum MHD_Result send_answer(struct request *request, const struct api *api,
                                   const struct query *query) {
    struct search search = {request->site->list.reader, .query = query};
    struct buffer body = {0};
    api->append_answer(&body, &search);
    for (int verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        request->site->traffic.verdicts[verdict] += search.verdicts[verdict];
    }
    struct reply reply =
        reply_from_buffer(&body, query->wants_json ? TYPE_JSON : TYPE_PROTOBUF, "no-store");
    reply_allow_any_origin(&reply);
    add_remarks(&reply, &search);
    search_free(&search);
    if (!connection_hold(request->connection, reply.size)) {
        reply_free(&reply);
        return request_refuse(request, MHD_HTTP_SERVICE_UNAVAILABLE);
    }
    return request_send_once(request, MHD_HTTP_OK, reply);
}

static enum MHD_Result answer(struct request *request, const struct api *api) {
    struct buffer body = {0};
    struct query query = {0};
    struct problem problem;
    bool is_understood =
        read_body(request, &body, &problem) && api->read_query(request, &body, &query, &problem);
    enum MHD_Result result = is_understood
                                 ? send_answer(request, api, &query)
                                 : request_send_error(request, MHD_HTTP_BAD_REQUEST, problem.text);
    query_free(&query);
    buffer_free(&body);
    return result;
}

static bool read_v4_query(struct request *request, struct buffer *body, struct query *query,
                          struct problem *problem) {
    (void)request;
    query->wants_json = true;
    return v4_query_parse(query, body, problem);
}

enum MHD_Result lookup_answer_v4(struct request *request) {
    return answer(request, &(struct api){read_v4_query, v4_answer_append});
}

struct parameters {
    struct query *query;
    struct problem *problem;
    bool are_good;
};

static enum MHD_Result take_parameter(void *closure, enum MHD_ValueKind kind, const char *name,
                                      size_t name_length, const char *value, size_t value_length) {
    (void)kind;
    struct parameters *parameters = closure;
    parameters->are_good =
        v5_query_take(parameters->query, (struct span){name, name_length},
                      (struct span){value ? value : "", value_length}, parameters->problem);
    return parameters->are_good ? MHD_YES : MHD_NO;
}

static bool read_v5_query(struct request *request, struct buffer *body, struct query *query,
                          struct problem *problem) {
    // Google's own clients read JSON without asking for it. An `alt` overrules both headers.
    const char *accepted = request_header(request, MHD_HTTP_HEADER_ACCEPT);
    query->wants_json = (accepted && strcasestr(accepted, TYPE_JSON)) ||
                        request_header(request, "X-Goog-Api-Client");
    struct parameters parameters = {query, problem, .are_good = true};
    MHD_get_connection_values_n(request->connection->http, MHD_GET_ARGUMENT_KIND, take_parameter,
                                &parameters);
    return parameters.are_good && v5_query_take_form(query, body, problem) &&
           v5_query_finish(query, problem);
}

enum MHD_Result lookup_answer_v5(struct request *request) {
    return answer(request, &(struct api){read_v5_query, v5_answer_append});
}
