#include "feed/formats/resolver.h"

#include "feed/base/rulings.h"
#include "feed/values/cell.h"
#include "feed/values/words.h"

#include <arpa/inet.h>

static bool is_ip_address(struct span text) {
    char copy[INET6_ADDRSTRLEN] = "";
    struct in6_addr address;
    text = span_take(&text, '%'); // fe80::1%lo0
    memcpy(copy, text.data, text.length < sizeof copy ? text.length : 0);
    return inet_pton(AF_INET, copy, &address) == 1 || inet_pton(AF_INET6, copy, &address) == 1;
}

bool resolver_is_dead_end(struct span answer) {
    return !answer.length || span_equals(answer, SPAN("0.0.0.0")) ||
           span_starts_with(answer, SPAN("127.")) || words_is(answer, " # :: ::0 ::1 ");
}

// 0.0.0.0 one.example two.example
static bool parse_hosts(struct span line, struct resolver_rule *rule) {
    struct span address = cell_next_token(&line);
    if (!line.length || !is_ip_address(address)) {
        return false;
    }
    *rule =
        (struct resolver_rule){FORMAT_HOSTS, span_trim(span_take(&line, '#')), .answer = address};
    return rule->names.length && span_find(rule->names, '/') == rule->names.length;
}

// address=/one.example/two.example/0.0.0.0    server=/one.example/    local=/one.example/
static bool parse_dnsmasq(struct span line, struct resolver_rule *rule) {
    struct span key = span_trim(span_take(&line, '='));
    line = span_trim(line);
    if (!span_starts_with(line, SPAN("/")) || !words_is(key, " address server local ")) {
        return false;
    }
    line = cell_without_comment(line);
    size_t names = (size_t)((const char *)memrchr(line.data, '/', line.length) - line.data);
    *rule = (struct resolver_rule){FORMAT_DNSMASQ, span_first(line, names),
                                   .answer = span_from(line, names + 1)};
    rule->is_forwarded = !span_equals_any_case(key, SPAN("address")) && rule->answer.length &&
                         (!resolver_is_dead_end(rule->answer) || rule->answer.data[0] == '#');
    return true;
}

// local-zone: "one.example" always_nxdomain    local-data: "one.example A 0.0.0.0"
static bool parse_unbound(struct span line, struct resolver_rule *rule) {
    struct span key = span_take(&line, ':');
    *rule = (struct resolver_rule){FORMAT_UNBOUND, SPAN(""), .answer = SPAN("")};
    if (span_equals_any_case(key, SPAN("local-zone"))) {
        rule->names = cell_unwrap(cell_next_token(&line));
        struct span type = cell_next_token(&line);
        rule->is_forwarded = words_any(type, " transparent typetransparent nodefault noview ") ||
                             span_equals_any_case(type, SPAN("inform"));
        return true;
    }
    if (span_equals_any_case(key, SPAN("local-data"))) {
        line = cell_unwrap(span_trim(cell_without_comment(line)));
        rule->names = cell_next_token(&line);
        while (line.length) {
            rule->answer = cell_next_token(&line);
        }
        return true;
    }
    return span_equals(key, SPAN("server")) && !line.length;
}

bool resolver_parse_rule(struct span line, struct resolver_rule *rule) {
    // The first byte spares most lines of a plain list the rest.
    char first = ascii_lower(line.data[0]);
    if (first == 'a' || first == 'l' || first == 's') {
        return parse_dnsmasq(line, rule) || parse_unbound(line, rule);
    }
    return (ascii_is_digit(first) || first == ':' || first == 'f') && parse_hosts(line, rule);
}

// What every hosts file says about its own machine.
static bool is_own_name(struct span name) {
    return (is_one_of(ascii_lower(name.data[0]), "lb0") &&
            words_is(name, " localhost localhost.localdomain local broadcasthost 0.0.0.0 ")) ||
           (span_starts_with(name, SPAN("ip6-")) && span_find(name, '.') == name.length);
}

bool resolver_read_rule(struct reading *reading, uint64_t line, struct resolver_rule rule,
                        bool blocks) {
    bool ok = true;
    while (ok && rule.names.length) {
        struct span names = cell_next_token(&rule.names);
        while (ok && names.length) {
            struct span name = span_take(&names, '/');
            struct feed_item item = reading_item(reading, line, name);
            if (!name.length || is_own_name(name)) {
                continue;
            }
            if (rule.is_forwarded) {
                ok = rulings_add(reading, &item, RULING_CANCEL, WEIGHT_OF_EXCEPTION) &&
                     reading_add_allowed(reading, line, name);
            } else {
                ok = blocks ? reading_add_blocked(reading, &item)
                            : reading_add_allowed(reading, line, name);
            }
        }
    }
    return ok;
}
