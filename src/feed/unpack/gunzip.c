#include "feed/unpack/gunzip.h"

#include <stdlib.h>
#define ZLIB_CONST
#include <zlib.h>

enum {
    GZIP_ONLY = 16,
    GZIP_FIRST_BYTE = 0x1f,
};

struct gunzip {
    z_stream stream;
    bool is_whole;
    char block[512 * 1024];
};

struct gunzip *gunzip_new(void) {
    struct gunzip *gunzip = calloc(1, sizeof *gunzip);
    if (gunzip && inflateInit2(&gunzip->stream, MAX_WBITS + GZIP_ONLY) != Z_OK) {
        free(gunzip);
        return NULL;
    }
    return gunzip;
}

void gunzip_free(struct gunzip *gunzip) {
    if (gunzip) {
        inflateEnd(&gunzip->stream);
        free(gunzip);
    }
}

// After a member comes another, or padding such as zeros or a newline.
static bool is_padding(char byte) {
    return (uint8_t)byte <= ' ' && byte != GZIP_FIRST_BYTE;
}

const char *gunzip_step(struct gunzip *gunzip, struct span *input, struct span *output) {
    *output = SPAN("");
    while (gunzip->is_whole && input->length && is_padding(input->data[0])) {
        *input = span_from(*input, 1);
    }
    if (!input->length) {
        return NULL;
    }
    z_stream *stream = &gunzip->stream;
    stream->next_in = (const Bytef *)input->data;
    stream->avail_in = (uInt)input->length;
    stream->next_out = (Bytef *)gunzip->block;
    stream->avail_out = sizeof gunzip->block;
    int result = inflate(stream, Z_NO_FLUSH);
    *input = span_from(*input, input->length - stream->avail_in);
    *output = (struct span){gunzip->block, sizeof gunzip->block - stream->avail_out};
    gunzip->is_whole = result == Z_STREAM_END;
    result = gunzip->is_whole ? inflateReset(stream) : result;
    return result == Z_OK ? NULL : stream->msg ? stream->msg : zError(result);
}

bool gunzip_is_whole(const struct gunzip *gunzip) {
    return gunzip->is_whole;
}
