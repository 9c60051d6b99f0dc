# The C libraries, static and shared, and their pkg-config files. Each exports only what its header
# names. They are two so that a user of the plain filters needs no other library.

PREFIX ?= /usr/local
OBJCOPY ?= objcopy
LIBRARY_ABI := 0
LIBRARY_NAMES := urlsieve urlsieve-list

urlsieve_ABOUT := Bloom, counting and scalable counting filters
urlsieve_LIBS := -pthread
$(BUILD)/liburlsieve.o: $(call objects,core/base core/bloom native/system native/filter_file)

urlsieve-list_ABOUT := Checks URLs against a urlsieve list
urlsieve-list_LIBS := -lsodium -lnettle -licuuc -lyajl -pthread
$(BUILD)/liburlsieve-list.o: $(call objects,core native/system native/text list)

for_each_library = $(foreach name,$(LIBRARY_NAMES),$(subst NAME,$(name),$(1)))

# One object, so that the names its parts share can be made local to it. The linker keeps only what
# the header's functions need.
declared_in = $(sort $(shell grep -o 'urlsieve_[a-z_]*[$(OPEN)]' $(1) | tr -d '$(OPEN)'))
OPEN := (
$(call for_each_library,$(BUILD)/libNAME.o): $(BUILD)/lib%.o: mk/library.mk
	@$(CC) $(CFLAGS) $(LTO_TO_CODE) -fPIC -r -nostdlib -Wl,--gc-sections \
		$(addprefix -u ,$(call declared_in,include/$*.h)) $(filter %.o,$^) -o $@
	@$(OBJCOPY) $(addprefix -G ,$(call declared_in,include/$*.h)) $@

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
