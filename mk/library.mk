# The C libraries, static and shared, and their pkg-config files. Each exports only what its header
# names. They are two so that a user of the plain filters needs no other library.

PREFIX ?= /usr/local
LIBRARY_ABI := 0
LIBRARY_NAMES := urlsieve urlsieve-list

urlsieve_ABOUT := Bloom, counting and scalable counting filters
urlsieve_LIBS := -pthread
$(BUILD)/liburlsieve.o: $(call objects,$(addprefix src/core/,bloom.c buffer.c counters.c counting.c \
	filter_common.c hash.c probe.c scalable*.c sizing.c status.c table.c) \
	src/store/filter_file*.c src/native/files.c src/native/problem.c)

urlsieve-list_ABOUT := Checks URLs against a urlsieve list
urlsieve-list_LIBS := -lsodium -lnettle -licuuc -lyajl -pthread
$(BUILD)/liburlsieve-list.o: $(call objects,$(addprefix src/core/,address.c bucket.c buffer.c \
	escape.c expression.c hash.c host.c label.c match.c path.c probe.c punycode.c sieve.c url.c) \
	$(addprefix src/store/,keys.c library.c manifest.c public_file.c reader.c) src/native/*.c)

for_each_library = $(foreach name,$(LIBRARY_NAMES),$(subst NAME,$(name),$(1)))

# One object, so that the names its parts share can be made local to it.
$(call for_each_library,$(BUILD)/libNAME.o):
	$(CC) $(CFLAGS) $(if $(SANITIZE),,-flto=auto -flinker-output=nolto-rel) -fPIC -r -nostdlib $^ -o $@
	objcopy --wildcard --keep-global-symbol='urlsieve_*' $@

$(call for_each_library,$(BUILD)/libNAME.a): %.a: %.o
	@rm -f $@
	$(AR) rcs $@ $<

$(call for_each_library,$(BUILD)/libNAME.so.$(LIBRARY_ABI)): \
		$(BUILD)/lib%.so.$(LIBRARY_ABI): $(BUILD)/lib%.o
	$(CC) -shared -Wl,-soname,$(@F) $(if $(SANITIZE),,-z defs) $(LDFLAGS) $< $($*_LIBS) -o $@

$(call for_each_library,$(BUILD)/libNAME.so): %: %.$(LIBRARY_ABI)
	ln -sf $(<F) $@

# Always remade, since PREFIX may differ from the last run's.
.PHONY: library $(call for_each_library,$(BUILD)/NAME.pc)
$(call for_each_library,$(BUILD)/NAME.pc): $(BUILD)/%.pc:
	@mkdir -p $(@D)
	@printf '%s\n' 'prefix=$(PREFIX)' 'libdir=$${prefix}/lib' 'includedir=$${prefix}/include' '' \
		'Name: $*' 'Description: $($*_ABOUT)' 'Version: $(VERSION)' 'Cflags: -I$${includedir}' \
		'Libs: -L$${libdir} -l$*' 'Libs.private: $($*_LIBS)' >$@

library: $(call for_each_library,$(addprefix $(BUILD)/,libNAME.a libNAME.so NAME.pc))
all test: library
