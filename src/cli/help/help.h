// The commands' tables, written out for people and for shells.
#pragma once

#include "cli/command.h"

void help_append_overview(struct buffer *out);
void help_append_command(struct buffer *out, const struct command *command);

void help_append_manual_page(struct buffer *out);
void help_append_bash(struct buffer *out);
void help_append_zsh(struct buffer *out);
void help_append_fish(struct buffer *out);
