#include "feed/values/tlp.h"

#include "feed/values/words.h"

// Cuts off the words up to and with "tlp". MISP also writes `iep:traffic-light-protocol="RED"`.
static bool skip_to_level(struct span *text) {
    for (struct span word; (word = words_next(text)).length;) {
        if (span_starts_with_any_case(word, SPAN("tlp")) ||
            span_equals_any_case(word, SPAN("protocol"))) {
            return true;
        }
    }
    return false;
}

enum tlp tlp_of_field(struct span name, struct span value) {
    struct span level = value;
    if (!skip_to_level(&level)) {
        level = skip_to_level(&name) ? value : SPAN("");
    }
    struct span word = words_next(&level);
    if (span_equals_any_case(word, SPAN("red"))) {
        return TLP_RED;
    }
    return span_starts_with_any_case(word, SPAN("amber")) ? TLP_AMBER : TLP_OPEN;
}

enum tlp tlp_of_stix_marking(struct span id) {
    static const struct {
        const char *uuid;
        enum tlp level;
    } markings[] = {
        {"f88d31f6-486f-44da-b317-01333bde0b82", TLP_AMBER}, // TLP 1.0
        {"5e57c739-391a-4eb3-b6be-7d15ca92d5ed", TLP_RED},
        {"55d920b0-5e8b-4f79-9ee9-91f868d9b421", TLP_AMBER}, // TLP 2.0
        {"939a9414-2ddd-4d32-a0cd-375ea402b003", TLP_AMBER}, // AMBER+STRICT
        {"e828b379-4e03-4974-9ac4-e53a884c97c1", TLP_RED},
        {"826578e1-40ad-459f-bc73-ede076f81f37", TLP_AMBER}, // OpenCTI's AMBER+STRICT
    };
    for (size_t i = 0; i < COUNT_OF(markings); i++) {
        if (span_ends_with(id, span_of(markings[i].uuid))) {
            return markings[i].level;
        }
    }
    return TLP_OPEN;
}
