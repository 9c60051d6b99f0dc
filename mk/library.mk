# liburlsieve, static and shared, and its pkg-config file. Both export only what urlsieve.h names.

PREFIX ?= /usr/local
LIBRARY_ABI := 0
LIBRARY_SOURCES := $(addprefix src/core/,bloom.c buffer.c counters.c counting.c filter_common.c \
	hash.c probe.c scalable*.c sizing.c status.c table.c) \
	src/store/filter_file*.c src/native/files.c src/native/problem.c
LIBRARY_LDLIBS := -pthread
LIBRARY_FILES := $(addprefix $(BUILD)/,liburlsieve.a liburlsieve.so urlsieve.pc)

# One object, so that the names its parts share can be made local to it.
$(BUILD)/liburlsieve.o: $(call objects,$(LIBRARY_SOURCES))
	$(CC) $(CFLAGS) $(if $(SANITIZE),,-flto=auto -flinker-output=nolto-rel) -fPIC -r -nostdlib $^ -o $@
	objcopy --wildcard --keep-global-symbol='urlsieve_*' $@

$(BUILD)/liburlsieve.a: $(BUILD)/liburlsieve.o
	@rm -f $@
	$(AR) rcs $@ $<

$(BUILD)/liburlsieve.so.$(LIBRARY_ABI): $(BUILD)/liburlsieve.o
	$(CC) -shared -Wl,-soname,$(@F) $(if $(SANITIZE),,-z defs) $(LDFLAGS) $< $(LIBRARY_LDLIBS) -o $@

$(BUILD)/liburlsieve.so: $(BUILD)/liburlsieve.so.$(LIBRARY_ABI)
	ln -sf $(<F) $@

# Always remade, since PREFIX may differ from the last run's.
.PHONY: library $(BUILD)/urlsieve.pc
$(BUILD)/urlsieve.pc:
	@mkdir -p $(@D)
	@printf '%s\n' 'prefix=$(PREFIX)' 'libdir=$${prefix}/lib' 'includedir=$${prefix}/include' '' \
		'Name: urlsieve' 'Description: URL threat lists, and Bloom, counting and scalable filters' \
		'Version: $(VERSION)' 'Cflags: -I$${includedir}' 'Libs: -L$${libdir} -lurlsieve' \
		'Libs.private: $(LIBRARY_LDLIBS)' >$@

library: $(LIBRARY_FILES)
all test: library
