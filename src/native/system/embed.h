#pragma once

// Declares `name` as the NUL-terminated contents of a file, which the assembler copies into the
// program. The path starts at the project's top, where make finds it as a prerequisite.
#define EMBED(name, path)                                                                          \
    __asm__(".pushsection .rodata." #name ",\"a\"\n.globl " #name "\n.hidden " #name "\n" #name    \
            ": .incbin \"" path "\"\n.byte 0\n.popsection");                                       \
    extern const char(name)[]
