#include "native/text/idna.h"

#include <pthread.h>
#include <unicode/uidna.h>

// Browsers open hosts that have these.
static const uint32_t tolerated_errors =
    UIDNA_ERROR_EMPTY_LABEL | UIDNA_ERROR_LABEL_TOO_LONG | UIDNA_ERROR_DOMAIN_NAME_TOO_LONG |
    UIDNA_ERROR_LEADING_HYPHEN | UIDNA_ERROR_TRAILING_HYPHEN | UIDNA_ERROR_HYPHEN_3_4;

static UIDNA *converter;

static void open_converter(void) {
    UErrorCode error = U_ZERO_ERROR;
    converter = uidna_openUTS46(
        UIDNA_NONTRANSITIONAL_TO_ASCII | UIDNA_CHECK_BIDI | UIDNA_CHECK_CONTEXTJ, &error);
}

size_t idna_to_ascii(const char *label, size_t length, char *ascii, size_t capacity) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, open_converter);
    if (!converter) {
        return 0;
    }
    UErrorCode error = U_ZERO_ERROR;
    UIDNAInfo info = UIDNA_INFO_INITIALIZER;
    int32_t written = uidna_nameToASCII_UTF8(converter, label, (int32_t)length, ascii,
                                             (int32_t)capacity, &info, &error);
    return U_FAILURE(error) || (info.errors & ~tolerated_errors) ? 0 : (size_t)written;
}
