// IP addresses in every spelling that browsers accept, and their one canonical spelling.
#pragma once

#include "core/base/buffer.h"

// Decimal, octal and hexadecimal, in one to four parts. Returns how many, or 0 for no address.
unsigned ipv4_parse(struct span text, uint32_t *address);
// Only four decimals with no leading zeros.
bool ipv4_parse_canonical(struct span text, uint32_t *address);
void ipv4_append(struct buffer *out, uint32_t address);

// Browsers read such a host as IPv4 or refuse it.
bool host_ends_in_number(struct span host);

// With its brackets.
bool ipv6_parse(struct span text, uint16_t pieces[8]);
// IPv4-mapped and NAT64 addresses come out as IPv4.
void ipv6_append(struct buffer *out, const uint16_t pieces[8]);

// Whether a canonical host is loopback, private, link-local, multicast or unspecified.
bool host_is_private(struct span host, bool is_address);
