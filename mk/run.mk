# Protection on this machine today: builds a list from public feeds, keeps it up to date, serves it,
# and prints its link. RUN_OPTIONS are passed to `urlsieve serve`.

RUN_CONFIG ?= filters/default.ini
# Not under $(BUILD), since `make clean` would then take the list's key, and with it the link.
RUN_LIST ?= $(or $(XDG_DATA_HOME),$(HOME)/.local/share)/urlsieve/default

.PHONY: run
run: $(BUILD)/urlsieve extension
	@printf '%s\n' '' \
		'1. Load the extension, once:' \
		'   Chromium: at chrome://extensions, turn on Developer mode, and Load unpacked' \
		'             $(abspath $(EXTENSION))/chromium' \
		'   Firefox:  at about:debugging, This Firefox, Load Temporary Add-on' \
		'             $(abspath $(EXTENSION))/urlsieve-firefox.zip' \
		'2. Open the link that appears below, and click "Add this list".' \
		'Leave this running to keep the list up to date. Ctrl-C ends it.' ''
	@exec $< serve --list "$(RUN_LIST)" --config "$(RUN_CONFIG)" $(RUN_OPTIONS)
