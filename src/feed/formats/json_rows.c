#include "feed/formats/json_rows.h"

#include "feed/values/words.h"

#include <stdlib.h>
#include <yajl/yajl_parse.h>

enum {
    MAX_DEPTH = 64,
    MAX_KEY_BYTES = 64,
    // Characters kept of a string: enough to show that it is too long for an entry.
    MAX_TOKEN_LENGTH = 2 * ENTRY_MAX_TEXT_BYTES,
    // A row or list that grows past these is handed over in parts.
    PART_FIELDS = 512,
    PART_BYTES = 256 * 1024,
};

// An open object or array.
struct level {
    bool is_array, is_row;
    char key[MAX_KEY_BYTES]; // of the value being read; an array passes its own on
    size_t key_length;
    size_t members;
    size_t first_field, first_byte;
    size_t depth; // in rows
    enum role setting;
    enum role member_setting; // of the objects in an array
    uint64_t number;          // of a row
    bool has_named_key;       // of an object: a key that is no host came before
    bool is_pair;             // a row that was opened around a host and its value
    struct level *row;        // the one that it is part of
};

struct walk {
    struct reading *reading;
    struct columns *columns;
    feed_row_function visit;
    void *context;
    yajl_handle parser;

    struct level levels[MAX_DEPTH + 1]; // the first stands outside the document
    struct level *top;
    struct buffer fields; // of all open rows; their values are in `bytes`, one after another
    struct buffer bytes;
    struct buffer last_key; // whole

    struct span block; // being parsed
    size_t counted;    // bytes of it whose line breaks are in `line`
    uint64_t line, row_count;

    size_t token_length, escape_left;
    bool in_string;
};

static uint64_t line_at(struct walk *walk, size_t offset) {
    offset = offset < walk->block.length ? offset : walk->block.length;
    for (; walk->counted < offset; walk->counted++) {
        walk->line += walk->block.data[walk->counted] == '\n';
    }
    return walk->line;
}

static uint64_t current_line(struct walk *walk) {
    return line_at(walk, yajl_get_bytes_consumed(walk->parser));
}

static struct span key_of(const struct level *level) {
    return (struct span){level->key, level->key_length};
}

static void set_key(struct level *level, struct span key) {
    level->key_length = key.length < MAX_KEY_BYTES ? key.length : MAX_KEY_BYTES;
    memcpy(level->key, key.data, level->key_length);
}

static size_t field_count(const struct walk *walk) {
    return BUFFER_COUNT(&walk->fields, struct field);
}

// Hands over the row that `level` is part of, and forgets the fields from `level` on.
static bool hand_over(struct walk *walk, struct level *level, bool is_part) {
    const struct level *owner = level->row;
    if (walk->fields.failed || walk->bytes.failed) {
        return reading_fail_memory(walk->reading);
    }
    if (field_count(walk) == level->first_field) {
        return true;
    }
    struct field *fields = BUFFER_ITEMS(&walk->fields, struct field) + owner->first_field;
    struct feed_row row = {
        .fields = fields,
        .count = field_count(walk) - owner->first_field,
        .first_new = level->first_field - owner->first_field,
        .is_part = is_part,
        .key = key_of(owner - 1),
        .is_aside = owner->setting != ROLE_UNKNOWN,
        .depth = owner->depth,
        .number = owner->number,
    };
    const char *value = buffer_span(&walk->bytes).data + owner->first_byte;
    for (size_t i = 0; i < row.count; i++) {
        fields[i].value.data = value;
        value += fields[i].value.length;
    }
    bool ok = walk->visit(walk->context, &row);
    walk->fields.length = level->first_field * sizeof(struct field);
    walk->bytes.length = level->first_byte;
    for (struct level *inner = level; inner <= walk->top; inner++) {
        inner->first_field = level->first_field;
        inner->first_byte = level->first_byte;
    }
    return ok;
}

static bool is_full(const struct walk *walk, const struct level *level, size_t parts) {
    return field_count(walk) - level->first_field >= parts * PART_FIELDS ||
           walk->bytes.length - level->first_byte >= parts * PART_BYTES;
}

// A key that is data, such as a number or a host, and not the name of a field.
static bool is_identifier(struct span key) {
    size_t digits = 0;
    for (size_t i = 0; i < key.length; i++) {
        digits += ascii_is_digit(key.data[i]);
    }
    return digits * 3 >= key.length || span_find(key, '.') < key.length;
}

static bool add_field(struct walk *walk, struct span value) {
    struct level *top = walk->top;
    if (top == walk->levels) {
        return true;
    }
    // An array directly inside an array is a row of a table.
    bool is_cell = top->is_array && top->is_row && top[-1].is_array;
    const struct level *object = top->is_array && !top->is_row ? top - 1 : top;
    struct span parent = key_of(object - 1);
    struct column_path path = {is_cell ? SPAN("") : key_of(top),
                               is_identifier(parent) ? SPAN("") : parent,
                               is_cell ? ++top->members : 0,
                               top->depth,
                               top->setting,
                               top->is_array && !is_cell};
    struct field field = columns_at(walk->columns, &path)->field;
    field.value = span_trim(value);
    field.line = current_line(walk);
    field.is_nested = !object->is_row;
    buffer_append(&walk->fields, &field, sizeof field);
    buffer_append_span(&walk->bytes, field.value);
    if (top->is_array && is_full(walk, top, 1)) {
        return hand_over(walk, top, true);
    }
    return !is_full(walk, top->row, 8) || hand_over(walk, top->row, true);
}

static bool open_pair(struct walk *walk, bool is_scalar);
static bool close_pair(struct walk *walk);

static int on_value(struct walk *walk, struct span value) {
    return open_pair(walk, true) && add_field(walk, value) && close_pair(walk);
}

static int on_string(void *context, const unsigned char *text, size_t length) {
    return on_value(context, (struct span){(const char *)text, length});
}

static int on_number(void *context, const char *text, size_t length) {
    return on_value(context, (struct span){text, length});
}

static int on_boolean(void *context, int value) {
    return on_value(context, value ? SPAN("true") : SPAN("false"));
}

static int on_null(void *context) {
    return on_value(context, SPAN(""));
}

static int on_key(void *context, const unsigned char *text, size_t length) {
    struct walk *walk = context;
    walk->last_key.length = 0;
    buffer_append(&walk->last_key, text, length);
    set_key(walk->top, buffer_span(&walk->last_key));
    return !walk->last_key.failed || reading_fail_memory(walk->reading);
}

// All that lies under "references", "whitelist" or "tags" takes that role.
static enum role setting_within(const struct level *outer) {
    struct span key = key_of(outer);
    if (outer->setting || is_identifier(key) || span_equals(key, SPAN("_source"))) {
        return outer->setting;
    }
    enum role role = role_of_name(key);
    bool is_label = role == ROLE_LABEL && words_any(key, " tag tags labels ");
    return is_label || role == ROLE_ALLOWED || role == ROLE_CONTEXT ? role : ROLE_UNKNOWN;
}

static int open_level(struct walk *walk, bool is_array) {
    struct level *outer = walk->top;
    if (outer == walk->levels + MAX_DEPTH) {
        return reading_fail(walk->reading, FEED_TOO_LARGE, current_line(walk),
                            "the JSON is nested over %d deep", MAX_DEPTH);
    }
    struct level *level = ++walk->top;
    *level = (struct level){is_array, .first_field = field_count(walk),
                            .first_byte = walk->bytes.length};
    enum role inner_setting = outer->is_array ? outer->member_setting : setting_within(outer);
    level->setting = is_array ? outer->setting : inner_setting;
    level->member_setting = inner_setting;
    level->is_row = outer == walk->levels || (outer->is_array && level->setting != ROLE_LABEL) ||
                    (!outer->is_array && !is_array && is_identifier(key_of(outer)));
    level->row = level->is_row ? level : outer->row;
    level->depth = level->is_row ? outer->depth + 1 : outer->depth;
    level->number = ++walk->row_count;
    if (is_array) {
        set_key(level, key_of(outer));
    }
    return true;
}

// Opens a row whose first field is the last key, which is a URL or host.
static bool open_under_entry(struct walk *walk) {
    if (!open_level(walk, false)) {
        return false;
    }
    set_key(walk->top, SPAN("key"));
    return add_field(walk, buffer_span(&walk->last_key));
}

static bool is_at_dotted_key(const struct walk *walk) {
    const struct level *top = walk->top;
    return top > walk->levels && !top->is_array && span_find(key_of(top), '.') < top->key_length;
}

// "one.example": [1] is read as the row {"key": "one.example", "content": [1]}. After a name such
// as "id", a key such as "event.id" is more likely another name.
static bool open_pair(struct walk *walk, bool is_scalar) {
    struct level *top = walk->top;
    if (!is_at_dotted_key(walk) || (is_scalar && top->has_named_key) ||
        !reading_is_real_entry(walk->reading, buffer_span(&walk->last_key))) {
        top->has_named_key = true;
        return true;
    }
    if (!open_under_entry(walk)) {
        return false;
    }
    walk->top->is_pair = true;
    set_key(walk->top, SPAN("content"));
    return true;
}

static bool close_level(struct walk *walk) {
    bool ok = !walk->top->is_row || hand_over(walk, walk->top, false);
    walk->top--;
    return ok;
}

static bool close_pair(struct walk *walk) {
    return !walk->top->is_pair || close_level(walk);
}

static int on_object(void *context) {
    struct walk *walk = context;
    if (is_at_dotted_key(walk) &&
        reading_is_entry(walk->reading, buffer_span(&walk->last_key), NULL)) {
        return open_under_entry(walk);
    }
    return open_level(walk, false);
}

static int on_array(void *context) {
    return open_pair(context, false) && open_level(context, true);
}

static int on_end(void *context) {
    return close_level(context) && close_pair(context);
}

static bool check_syntax(struct walk *walk, yajl_status status) {
    if (status != yajl_status_error) {
        return status == yajl_status_ok;
    }
    unsigned char *error = yajl_get_error(walk->parser, false, NULL, 0);
    struct span cause = span_trim(span_of(error ? (const char *)error : ""));
    reading_fail(walk->reading, FEED_BROKEN, current_line(walk),
                 "the JSON is truncated or damaged (%.*s)", (int)cause.length, cause.data);
    yajl_free_error(walk->parser, error);
    return false;
}

static bool parse(struct walk *walk, struct span text) {
    walk->block = text;
    walk->counted = 0;
    bool ok =
        !text.length ||
        check_syntax(walk, yajl_parse(walk->parser, (const unsigned char *)text.data, text.length));
    line_at(walk, text.length);
    walk->block.length = 0;
    return ok;
}

// Follows strings and numbers byte by byte, to tell whether `byte` lies in the excess of one.
// It never parts an escape.
static bool is_excess(struct walk *walk, char byte) {
    if (walk->escape_left) {
        walk->escape_left = walk->escape_left == 5 && byte != 'u' ? 0 : walk->escape_left - 1;
        return walk->token_length > MAX_TOKEN_LENGTH;
    }
    if (byte == '"' || (!walk->in_string && !ascii_is_digit(byte))) {
        walk->in_string ^= byte == '"';
        walk->token_length = 0;
        return byte == '`'; // the fence around a pasted document
    }
    walk->escape_left = byte == '\\' ? 5 : 0;
    return ++walk->token_length > MAX_TOKEN_LENGTH;
}

// yajl would gather a string of any length in memory, so it is given only the start of a long one.
static bool parse_without_excess(struct walk *walk, struct span block) {
    size_t start = 0;
    for (size_t i = 0; i < block.length; i++) {
        if (is_excess(walk, block.data[i])) {
            if (i > start && !parse(walk, span_from(span_first(block, i), start))) {
                return false;
            }
            start = i + 1;
        }
    }
    return parse(walk, span_from(block, start));
}

static bool walk_all(struct walk *walk, struct input *input, bool may_be_cut) {
    yajl_config(walk->parser, yajl_allow_multiple_values, 1);
    yajl_config(walk->parser, yajl_allow_comments, 1);
    yajl_config(walk->parser, yajl_dont_validate_strings, 1);
    struct span block;
    while (input_next_block(input, &block) && parse_without_excess(walk, block)) {
    }
    while (may_be_cut && walk->reading->status == FEED_OK && walk->top > walk->levels) {
        on_end(walk);
    }
    return walk->reading->status == FEED_OK &&
           (may_be_cut || check_syntax(walk, yajl_complete_parse(walk->parser)));
}

bool json_rows_read(struct input *input, struct columns *columns, bool may_be_cut,
                    feed_row_function visit, void *context) {
    static const yajl_callbacks callbacks = {
        .yajl_null = on_null,
        .yajl_boolean = on_boolean,
        .yajl_number = on_number,
        .yajl_string = on_string,
        .yajl_start_map = on_object,
        .yajl_map_key = on_key,
        .yajl_end_map = on_end,
        .yajl_start_array = on_array,
        .yajl_end_array = on_end,
    };
    struct walk walk = {input->reading, columns, visit, context, .line = input->line + 1};
    walk.top = walk.levels;
    walk.parser = yajl_alloc(&callbacks, NULL, &walk);
    if (!walk.parser) {
        return reading_fail_memory(walk.reading);
    }
    bool ok = walk_all(&walk, input, may_be_cut);
    yajl_free(walk.parser);
    buffer_free(&walk.fields);
    buffer_free(&walk.bytes);
    buffer_free(&walk.last_key);
    return ok;
}
