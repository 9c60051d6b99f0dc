# The script of a list's page, bundled with the package. It is committed, so that the command builds
# without Node.js.

PAGE_SCRIPT := $(GENERATED)/page.js

.PHONY: page
page: $(NPM_PACKAGES)
	@mkdir -p $(BUILD) $(GENERATED)
	npx esbuild src/page/script/main.js --bundle --minify --format=esm --log-level=warning \
		--outfile=$(BUILD)/page.js
	@cmp -s $(BUILD)/page.js $(PAGE_SCRIPT) || cp $(BUILD)/page.js $(PAGE_SCRIPT)

$(BUILD)/src/page/page.o: $(PAGE_SCRIPT)
$(PAGE_SCRIPT):
	@$(MAKE) --no-print-directory page
