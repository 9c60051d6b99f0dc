# `make install` and `make uninstall`, under $(DESTDIR)$(PREFIX). Neither needs Node.js.

HELP_FILES := $(addprefix $(BUILD)/help/urlsieve.,man bash zsh fish)
all: $(HELP_FILES)

$(BUILD)/help/urlsieve.%: $(BUILD)/urlsieve
	@mkdir -p $(@D)
	$< help $* >$@

# Each is FILE:PLACE.
PROGRAMS := $(BUILD)/urlsieve:bin/urlsieve \
	$(call for_each_library,$(BUILD)/libNAME.so.$(LIBRARY_ABI):lib/libNAME.so.$(LIBRARY_ABI))
DATA := $(call for_each_library,$(BUILD)/libNAME.a:lib/libNAME.a \
		$(BUILD)/NAME.pc:lib/pkgconfig/NAME.pc include/NAME.h:include/NAME.h) \
	$(BUILD)/help/urlsieve.man:share/man/man1/urlsieve.1 \
	$(BUILD)/help/urlsieve.bash:share/bash-completion/completions/urlsieve \
	$(BUILD)/help/urlsieve.zsh:share/zsh/site-functions/_urlsieve \
	$(BUILD)/help/urlsieve.fish:share/fish/vendor_completions.d/urlsieve.fish \
	filters/default.ini:share/urlsieve/default.ini \
	$(foreach page,$(wildcard docs/*.md),$(page):share/doc/urlsieve/$(notdir $(page)))
LIBRARY_LINKS := $(call for_each_library,libNAME.so.$(LIBRARY_ABI):lib/libNAME.so)

source_of = $(firstword $(subst :, ,$(1)))
place_of = "$(DESTDIR)$(PREFIX)/$(lastword $(subst :, ,$(1)))"
define install_file
install -D -m $(1) $(call source_of,$(2)) $(call place_of,$(2))

endef

# The loader finds a library in /usr/local/lib only through its cache.
REFRESH_LOADER = if [ -z "$(DESTDIR)" ] && [ "$$(id -u)" = 0 ]; then PATH="$$PATH:/sbin" ldconfig; fi

.PHONY: install uninstall
install: $(foreach file,$(PROGRAMS) $(DATA),$(call source_of,$(file)))
	$(foreach file,$(PROGRAMS),$(call install_file,755,$(file)))
	$(foreach file,$(DATA),$(call install_file,644,$(file)))
	$(foreach link,$(LIBRARY_LINKS),ln -sf $(call source_of,$(link)) $(call place_of,$(link)) &&) true
	@$(REFRESH_LOADER)

uninstall:
	rm -f $(foreach file,$(PROGRAMS) $(DATA) $(LIBRARY_LINKS),$(call place_of,$(file)))
	for folder in $(call place_of,share/urlsieve) $(call place_of,share/doc/urlsieve); do \
		[ ! -d "$$folder" ] || rmdir --ignore-fail-on-non-empty "$$folder"; \
	done
	@$(REFRESH_LOADER)
