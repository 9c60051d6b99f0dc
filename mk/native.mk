# The command. `make BUILD=build/asan SANITIZE=1` builds the same targets under ASan and UBSan, and
# SANITIZE=thread under ThreadSanitizer.

COMMA := ,
export PKG_CONFIG ?= pkg-config
CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wvla -Wformat=2
C_OPTIONS := -std=c11 -D_GNU_SOURCE -DURLSIEVE_VERSION='"$(VERSION)"' -Isrc -Iinclude $(WARNINGS)
LIBRARIES := libsodium nettle icu-uc icu-i18n libarchive zlib yajl libcurl libmicrohttpd gmime-3.0
LIBRARY_CFLAGS = $(eval LIBRARY_CFLAGS := $(shell $(PKG_CONFIG) --cflags $(LIBRARIES)))$(LIBRARY_CFLAGS)
LDLIBS = -Wl,--as-needed $(shell $(PKG_CONFIG) --libs $(LIBRARIES)) -llmdb -lcsv -lm -pthread

ifdef SANITIZE
CC := clang
CODE_OPTIONS := -O1 -fsanitize=$(if $(filter thread,$(SANITIZE)),thread,address$(COMMA)undefined) \
	-fno-sanitize-recover=all
else
# Link-time optimisation is for GCC alone: Clang's needs a linker and an archiver of its own.
# `make LTO=` builds faster without it.
LTO ?= $(if $(findstring clang,$(shell $(CC) --version 2>/dev/null)),,-flto=auto -ffat-lto-objects)
LTO_TO_CODE := $(if $(LTO),-flto=auto -flinker-output=nolto-rel)
CODE_OPTIONS := $(LTO) -fstack-protector-strong -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2
endif
COMPILE = $(CC) $(C_OPTIONS) $(LIBRARY_CFLAGS) $(CPPFLAGS) $(CFLAGS) $(CODE_OPTIONS)

# The objects of all that lies under these folders of src/.
objects = $(patsubst %.c,$(BUILD)/%.o,$(sort $(shell find $(addprefix src/,$(1)) -name '*.c')))
CLI_OBJECTS := $(call objects,cli)
INTERNAL_OBJECTS := $(call objects,$(filter-out cli,$(notdir $(wildcard src/*))))
# Everything but the command line, for the command, the C tests and the benchmarks.
INTERNAL := $(BUILD)/libinternal.a

$(BUILD)/%.o: %.c | $(NATIVE_READY)
	@mkdir -p $(@D)
	$(COMPILE) -fPIC -fvisibility=hidden -ffunction-sections -fdata-sections -MMD -MP -c $< -o $@
	@sed -n 's|^EMBED(.*"\(.*\)");$$|$@: \1\n\1:|p' $< >>$(@:.o=.d)

$(INTERNAL): $(INTERNAL_OBJECTS)
	@rm -f $@
	@$(AR) rcs $@ $^

$(BUILD)/urlsieve: $(CLI_OBJECTS) $(INTERNAL)
	$(COMPILE) $(LDFLAGS) $^ $(LDLIBS) -o $@

# tests/c/NAME.c and tests/bench/NAME.c are programs of one file each.
$(BUILD)/tests/%: tests/%.c $(INTERNAL)
	@mkdir -p $(@D)
	$(COMPILE) -MMD -MP $(LDFLAGS) $< $(INTERNAL) $(LDLIBS) $(TEST_LIBS) -o $@
$(BUILD)/tests/c/%: TEST_LIBS = -lcmocka
$(BUILD)/tests/bench/%: TEST_LIBS = -lbloom

all: $(BUILD)/urlsieve

-include $(CLI_OBJECTS:.o=.d) $(INTERNAL_OBJECTS:.o=.d) $(wildcard $(BUILD)/tests/*/*.d)
