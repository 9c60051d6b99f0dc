#include "feed/values/composed.h"

#include "core/match/entry.h"

#include <unicode/unorm2.h>
#include <unicode/ustring.h>

bool composed_append(struct buffer *out, struct span text) {
    if (text.length > ENTRY_MAX_TEXT_BYTES) {
        return false;
    }
    UChar given[ENTRY_MAX_TEXT_BYTES], composed[ENTRY_MAX_TEXT_BYTES];
    char bytes[ENTRY_MAX_TEXT_BYTES];
    UErrorCode status = U_ZERO_ERROR;
    int32_t length = 0;
    const UNormalizer2 *normalizer = unorm2_getNFCInstance(&status);
    u_strFromUTF8(given, COUNT_OF(given), &length, text.data, (int32_t)text.length, &status);
    length = unorm2_normalize(normalizer, given, length, composed, COUNT_OF(composed), &status);
    u_strToUTF8(bytes, sizeof bytes, &length, composed, length, &status);
    struct span result = {bytes, (size_t)length};
    if (U_FAILURE(status) || span_equals(result, text)) {
        return false;
    }
    buffer_append_span(out, result);
    return true;
}
