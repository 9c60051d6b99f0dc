# The browser extension: unpacked, zipped for the stores, and packed for an install by policy.
#   LIST='https://host/path/#key=KEY'   builds that list in
#   HOSTED_AT=https://host/path/        where urlsieve.crx and updates.xml will be served
#   EXTENSION_KEY=FILE                  signs urlsieve.crx, and is made if it is not there

EXTENSION := $(BUILD)/extension
# The key decides the extension's id, so it must outlive `make clean`.
EXTENSION_KEY ?= extension-key.pem
$(BUILD)/ready/zip: PACKAGES = zip

.PHONY: extension
all: extension

# Always rebuilt: it takes a moment, and a built-in list changes without make's knowledge.
extension: export LIST := $(LIST)
extension: $(NPM_PACKAGES) | $(BUILD)/ready/zip
	node scripts/build-extension.js $(EXTENSION) "$$LIST" --key "$(EXTENSION_KEY)" --hosted-at "$(HOSTED_AT)"
