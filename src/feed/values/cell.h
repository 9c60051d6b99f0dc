// A line of a list or a cell of a table as people type it: a URL or host, perhaps in quotes, after
// a bullet or a date, beside others, or before a note.
#pragma once

#include "feed/base/reading.h"

// Cuts the next run of non-blanks off `rest`.
struct span cell_next_token(struct span *rest);

// Like a token, but unwrapped, and a separator also ends it where no URL can hold one: in the host,
// or before a blank.
struct span cell_next_indicator(struct span *rest);

// Drops quotes, brackets and list punctuation from around a token.
struct span cell_unwrap(struct span token);

// Drops a trailing comment: "#", ";" or "//" after a blank.
struct span cell_without_comment(struct span text);

// Whether the first token, unwrapped, is a URL or host. `entry` may be NULL.
bool cell_is_entry(struct reading *reading, struct span text, struct entry *entry);

// Whether the token is a bullet, number, date or type.
bool cell_is_lead_in(struct span token);

// Drops the bullet, number, date or type that stands before the indicator.
struct span cell_without_lead_in(struct reading *reading, struct span text);

size_t cell_token_count(struct span text);
// Whether the two are equal but for letter case.
bool cell_is_same_name(struct span a, struct span b);
// Whether a URL that ends like this is likely to go on, as after "/" or "=".
bool cell_ends_open(struct span url);
bool cell_has_path(struct span text);
bool cell_is_hash(struct span text);

// Whether it is one ASCII token with nothing around it.
bool cell_is_bare(struct span text);
