// GMime, loaded when mail is first met. Linking it and its eleven libraries would add a third to
// the start of every command.
#pragma once

#include "native/system/problem.h"

#include <gmime/gmime.h>

// clang-format off
#define EACH_GMIME_FUNCTION(X) \
    X(g_mime_data_wrapper_write_to_stream) \
    X(g_mime_filter_charset_new) \
    X(g_mime_header_get_name) \
    X(g_mime_header_get_value) \
    X(g_mime_header_list_get_count) \
    X(g_mime_header_list_get_header_at) \
    X(g_mime_init) \
    X(g_mime_message_get_mime_part) \
    X(g_mime_message_get_type) \
    X(g_mime_message_part_get_message) \
    X(g_mime_message_part_get_type) \
    X(g_mime_multipart_get_count) \
    X(g_mime_multipart_get_epilogue) \
    X(g_mime_multipart_get_part) \
    X(g_mime_multipart_get_prologue) \
    X(g_mime_multipart_get_type) \
    X(g_mime_object_get_content_type_parameter) \
    X(g_mime_object_get_header_list) \
    X(g_mime_parser_construct_message) \
    X(g_mime_parser_new_with_stream) \
    X(g_mime_part_get_content) \
    X(g_mime_part_get_type) \
    X(g_mime_stream_filter_add) \
    X(g_mime_stream_filter_new) \
    X(g_mime_stream_flush) \
    X(g_mime_stream_mem_get_byte_array) \
    X(g_mime_stream_mem_new) \
    X(g_mime_stream_mem_new_with_buffer) \
    X(g_object_unref) \
    X(g_type_check_instance_is_a)
// clang-format on

#define POINTER_TO(function) __typeof__(function) *(function);

extern struct gmime { EACH_GMIME_FUNCTION(POINTER_TO) } gmime;

// Fills `gmime`, once.
bool gmime_load(struct problem *problem);
