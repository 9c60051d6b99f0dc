#include "export/syntaxes.h"

#include "export/adblock.h"
#include "native/text/text.h"

#include <inttypes.h>

enum {
    DNS_LABEL_BYTES = 63,
    // A policy zone's own name follows each name in it, and both must fit in 253 bytes.
    DNS_NAME_BYTES = 210,
};

#define TEXT_OF(rule) (int)(rule)->text.length, (rule)->text.data

static void append_line(struct buffer *out, const struct rule *rule) {
    text_append_format(out, "%.*s\n", TEXT_OF(rule));
}

static void append_hosts(struct buffer *out, const struct rule *rule) {
    text_append_format(out, "0.0.0.0 %.*s\n", TEXT_OF(rule));
}

static void begin_adblock(struct buffer *out, const struct locked_list *list) {
    buffer_append_span(out, SPAN("! Title: "));
    text_append_printable(out, span_of(list->name));
    buffer_append_span(out, SPAN("\n! Expires: 1 day\n"));
}

static void begin_rpz(struct buffer *out, const struct locked_list *list) {
    text_append_format(out,
                       "$TTL 300\n@ SOA localhost. root.localhost. %" PRIu32
                       " 900 300 604800 300\n@ NS localhost.\n",
                       (uint32_t)(list->previous.version / 1000));
}

static void append_rpz(struct buffer *out, const struct rule *rule) {
    text_append_format(out, "%.*s CNAME .\n*.%.*s CNAME .\n", TEXT_OF(rule), TEXT_OF(rule));
}

static void append_dnsmasq(struct buffer *out, const struct rule *rule) {
    text_append_format(out, "address=/%.*s/\n", TEXT_OF(rule));
}

static void begin_unbound(struct buffer *out, const struct locked_list *list) {
    (void)list;
    buffer_append_span(out, SPAN("server:\n"));
}

static void append_unbound(struct buffer *out, const struct rule *rule) {
    text_append_format(out, "local-zone: \"%.*s.\" always_nxdomain\n", TEXT_OF(rule));
}

static const struct syntax syntaxes[] = {
    {"lines", '#', .append = append_line},
    {"hosts", '#', .is_for_dns = true, .append = append_hosts},
    {"adblock", '!', .covers_all_gateways = true, .begin = begin_adblock,
     .append = adblock_append_rule},
    {"rpz", ';', .is_for_dns = true, .begin = begin_rpz, .append = append_rpz},
    {"dnsmasq", '#', .is_for_dns = true, .append = append_dnsmasq},
    {"unbound", '#', .is_for_dns = true, .begin = begin_unbound, .append = append_unbound},
};

const struct syntax *syntax_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(syntaxes); i++) {
        if (span_equals_any_case(span_of(name), span_of(syntaxes[i].name))) {
            return &syntaxes[i];
        }
    }
    return NULL;
}

// One bad name would make a server refuse the whole file.
static bool is_dns_name(struct span name) {
    struct span label = {0};
    for (struct span rest = name; rest.length;) {
        label = span_take(&rest, '.');
        if (label.length > DNS_LABEL_BYTES) {
            return false;
        }
    }
    // In a policy zone, a name under "rpz-ip" or the like is a rule of another kind.
    return name.length <= DNS_NAME_BYTES && !span_starts_with(label, SPAN("rpz-"));
}

enum omission syntax_omits(const struct syntax *syntax, const struct rule *rule) {
    if (!syntax->is_for_dns) {
        return OMITTED_NOT;
    }
    if (!entry_is_host(rule->entry) || span_find(rule->text, '/') < rule->text.length) {
        return OMITTED_PATH;
    }
    if (rule->entry->is_address) {
        return OMITTED_ADDRESS;
    }
    return is_dns_name(rule->text) ? OMITTED_NOT : OMITTED_NAME;
}
