// A *.sieve file, as given and with its checksum made right.
#include "core/match/match.h"
#include "native/text/idna.h"
#include "support.h"

static bool note_candidate(void *context, const struct probed *probed) {
    *(bool *)context |= probed_is_candidate(probed);
    return true;
}

static void open_and_use(struct span bytes) {
    static struct url_parser parser = {.to_ascii = idna_to_ascii};
    const struct span urls[] = {
        SPAN("bad.example"),        SPAN("https://a.b.c.h.example/A/b/%252e/c?d=1&e=2"),
        SPAN("http://203.0.113.7"), SPAN("http://[2001:db8::1]/a"),
        SPAN("h.example/a/b"),      SPAN("mailto:a@bad.example"),
        SPAN("bad.example)"),       SPAN("google.com/amp/h.example/a@b.example"),
    };
    struct sieve sieve;
    if (sieve_read(&sieve, bytes, false)) {
        return;
    }
    uint8_t matches[COUNT_OF(urls)];
    match_urls(&sieve, &parser, urls, COUNT_OF(urls), matches);
    for (size_t i = 0; i < COUNT_OF(urls); i++) {
        bool has_candidate = false;
        require(match_url(&sieve, &parser, urls[i]) == matches[i]);
        enum match otherwise =
            match_trace(&sieve, &parser, urls[i], note_candidate, &has_candidate);
        require(matches[i] == (has_candidate ? MATCH_MAYBE : otherwise));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct span bytes = copy_of((struct span){(const char *)data, size});
    open_and_use(bytes);
    if (size >= SIEVE_HEADER_BYTES) {
        store_u64((char *)bytes.data + SIEVE_AT_CHECKSUM, sieve_checksum(bytes));
        open_and_use(bytes);
    }
    free_copies(&bytes, 1);
    return 0;
}
