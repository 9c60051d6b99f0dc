# The browser extension. `make extension LIST='https://host/path/#key=KEY'` builds that list in.

EXTENSION := $(BUILD)/extension
$(BUILD)/ready/zip: PACKAGES = zip

.PHONY: extension
all: extension

# Always rebuilt: it takes a moment, and a built-in list changes without make's knowledge.
extension: export LIST := $(LIST)
extension: $(NPM_PACKAGES) | $(BUILD)/ready/zip
	node scripts/build-extension.js $(EXTENSION) "$$LIST"
