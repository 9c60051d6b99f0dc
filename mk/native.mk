# The command. `make BUILD=build/asan SANITIZE=1` builds the same targets under ASan and UBSan.

CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wvla -Wformat=2
C_OPTIONS := -std=c11 -D_GNU_SOURCE -DURLSIEVE_VERSION='"$(VERSION)"' -Isrc -Iinclude $(WARNINGS)
LIBRARIES := libsodium nettle icu-uc icu-i18n libarchive zlib yajl libcurl inih lmdb libmicrohttpd
LIBRARY_CFLAGS = $(shell pkg-config --cflags $(LIBRARIES))
LDLIBS = -Wl,--as-needed $(shell pkg-config --libs $(LIBRARIES)) -lcsv -lm -pthread

ifdef SANITIZE
CC := clang
CODE_OPTIONS := -O1 -fsanitize=address,undefined -fno-sanitize-recover=all
else
CODE_OPTIONS := -flto=auto -ffat-lto-objects -fstack-protector-strong -D_FORTIFY_SOURCE=2
endif
COMPILE = $(CC) $(C_OPTIONS) $(LIBRARY_CFLAGS) $(CPPFLAGS) $(CFLAGS) $(CODE_OPTIONS)

objects = $(patsubst %.c,$(BUILD)/%.o,$(wildcard $(1)))
CLI_OBJECTS := $(call objects,src/cli/*.c)
INTERNAL_OBJECTS := $(filter-out $(CLI_OBJECTS),$(call objects,src/*/*.c))
# Everything but the command line, for the command, the C tests and the benchmarks.
INTERNAL := $(BUILD)/libinternal.a

$(BUILD)/%.o: %.c | $(NATIVE_READY)
	@mkdir -p $(@D)
	$(COMPILE) -fPIC -fvisibility=hidden -MMD -MP -c $< -o $@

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

-include $(wildcard $(BUILD)/src/*/*.d $(BUILD)/tests/*/*.d)

$(BUILD)/src/store/policy.o: filters/protected.txt filters/public-suffixes.txt
