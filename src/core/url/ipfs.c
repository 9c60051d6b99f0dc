#include "core/url/ipfs.h"

#include "core/base/digits.h"
#include "core/base/scan.h"
#include "core/url/path.h"

#define BASE16 "0123456789abcdef"
#define BASE32 "abcdefghijklmnopqrstuvwxyz234567"
#define BASE36 "0123456789abcdefghijklmnopqrstuvwxyz"
#define BASE58 "123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz"

// Version 1, a dag-pb node, and a SHA-256 of 32 bytes. A version 0 id leaves out the first two.
#define VERSION_0_HEAD "\x01\x70\x12\x20"

enum {
    VERSION_0_LENGTH = 46,
    VERSION_0_OMITTED_BYTES = 2,
    MIN_ID_BYTES = 36,
    MAX_ID_LENGTH = 150, // a 512-bit hash in base16
};

// The first character of a version 1 id names its base.
static const struct multibase {
    char prefix;
    bool has_case;
    uint8_t bits; // of a digit, where the base is a power of two
    const char *alphabet;
} multibases[] = {
    {'b', false, 5, BASE32},
    {'f', false, 4, BASE16},
    {'k', false, 0, BASE36},
    {'z', true, 0, BASE58},
    {'u', true, 6, BASE64_URL_ALPHABET},
};

// In its version 1 form.
struct content_id {
    uint8_t bytes[MAX_ID_LENGTH + 1];
    size_t length;
};

// How many bytes the text stands for, or 0.
static size_t decode(struct span text, const struct multibase *base, uint8_t *bytes) {
    char folded[MAX_ID_LENGTH];
    for (size_t i = 0; i < text.length; i++) {
        folded[i] = base->has_case ? text.data[i] : ascii_lower(text.data[i]);
    }
    uint8_t digits[MAX_ID_LENGTH];
    struct span alphabet = span_of(base->alphabet);
    if (digits_read((struct span){folded, text.length}, alphabet, digits) < text.length) {
        return 0;
    }
    return base->bits ? digits_regroup(digits, text.length, base->bits, 8, bytes)
                      : digits_rebase(digits, text.length, (unsigned)alphabet.length, 256, bytes);
}

// The version, two variable-length numbers for the codec and the hash, its length, and the hash.
static bool is_well_formed(const struct content_id *id) {
    size_t at = 1;
    for (int numbers = 0; numbers < 2 && at < id->length; at++) {
        if (id->bytes[at] < 0x80) {
            numbers++;
        }
    }
    return id->length >= MIN_ID_BYTES && id->bytes[0] == 1 && at < id->length &&
           id->bytes[at] == id->length - at - 1;
}

static bool looks_like_version_0(struct span text) {
    for (size_t i = 0; i < text.length; i++) {
        if (!ascii_is_alphanumeric(text.data[i])) {
            return false;
        }
    }
    return text.length == VERSION_0_LENGTH && span_starts_with_any_case(text, SPAN("qm"));
}

static bool read_id(struct span text, struct content_id *id) {
    id->length = 0;
    if (text.length < IPFS_MIN_ID_LENGTH || text.length > MAX_ID_LENGTH) {
        return false;
    }
    if (looks_like_version_0(text)) {
        static const struct multibase base58 = {.has_case = true, .alphabet = BASE58};
        memcpy(id->bytes, VERSION_0_HEAD, VERSION_0_OMITTED_BYTES);
        id->length =
            VERSION_0_OMITTED_BYTES + decode(text, &base58, id->bytes + VERSION_0_OMITTED_BYTES);
    }
    for (size_t i = 0; i < COUNT_OF(multibases); i++) {
        if (ascii_lower(text.data[0]) == multibases[i].prefix) {
            id->length = decode(span_from(text, 1), &multibases[i], id->bytes);
        }
    }
    return is_well_formed(id);
}

static void append_lowered(struct buffer *out, const uint8_t *digits, size_t count,
                           const char *alphabet) {
    for (size_t i = 0; i < count; i++) {
        buffer_append_byte(out, ascii_lower(alphabet[digits[i]]));
    }
}

static bool append_id(struct span text, enum ipfs_spelling spelling, struct buffer *out) {
    struct content_id id;
    uint8_t digits[2 * MAX_ID_LENGTH];
    if (!read_id(text, &id)) {
        if (spelling != IPFS_VERSION_1 || !looks_like_version_0(text)) {
            return false;
        }
        // It has lost its case, so it stays as it is.
        buffer_append_span(out, text);
    } else if (spelling == IPFS_VERSION_1) {
        id.bytes[id.length] = 0; // fills the last digit
        digits_regroup(id.bytes, id.length + 1, 8, 5, digits);
        buffer_append_span(out, SPAN(IPFS_VERSION_1_START));
        append_lowered(out, digits, (id.length * 8 + 4) / 5, BASE32);
    } else if (load_u32(id.bytes) == load_u32(VERSION_0_HEAD)) {
        size_t count = digits_rebase(id.bytes + VERSION_0_OMITTED_BYTES,
                                     id.length - VERSION_0_OMITTED_BYTES, 256, 58, digits);
        append_lowered(out, digits, count, BASE58);
    } else {
        return false;
    }
    buffer_append_span(out, SPAN(IPFS_SUFFIX));
    return true;
}

// The label before one that is "ipfs".
static bool append_id_in_host(struct span host, enum ipfs_spelling spelling, struct buffer *out) {
    struct span label = span_take(&host, '.');
    while (host.length) {
        struct span next = span_take(&host, '.');
        if (span_equals(next, SPAN("ipfs")) && append_id(label, spelling, out)) {
            return true;
        }
        label = next;
    }
    return false;
}

bool ipfs_append_content(struct url_parser *parser, const struct url *url,
                         enum ipfs_spelling spelling, struct buffer *out) {
    struct path_forms forms;
    if (!path_forms_of(parser, url, false, &forms)) {
        out->failed = true;
        return false;
    }
    // The content is the same whatever the query.
    struct span path = span_take(&forms.forms[0], '?');
    if (!append_id_in_host(url->host, spelling, out)) {
        if (!span_starts_with(path, SPAN("/ipfs/"))) {
            return false;
        }
        path = span_from(path, strlen("/ipfs/"));
        struct span id = span_first(path, span_find(path, '/'));
        if (!append_id(id, spelling, out)) {
            return false;
        }
        path = span_from(path, id.length);
    }
    buffer_append_span(out, path);
    return true;
}

// Dot segments may come before "/ipfs/", and escapes or tabs may hide it, but it lies before the
// query and leaves room for an id.
bool path_may_be_ipfs(struct span rest) {
    for (size_t at = 1; at + strlen("ipfs/") + IPFS_MIN_ID_LENGTH <= rest.length;
         at += CHUNK_BYTES) {
        chunk first = chunk_load(rest.data + at);
        chunk second = chunk_load(rest.data + at + 1);
        chunk third = chunk_load(rest.data + at + 2);
        chunk is_spelt = (chunk)((first == 'i') & (second == 'p') & (third == 'f'));
        // %6x and %7x are the letters; after %25 or a further '%' one may yet appear.
        chunk may_be_letter = (chunk)(((second | 1) == '7') | (second == '%') | (third == '%') |
                                      ((second == '2') & (third == '5')));
        chunk is_hidden =
            ((chunk)(first == '%') & may_be_letter) | (chunk)(third < ' ') | (chunk)(second < ' ');
        if (mask_of(is_spelt | is_hidden)) {
            return true;
        }
        if (MASK(first == '?')) {
            return false;
        }
    }
    return false;
}
