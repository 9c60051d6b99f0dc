# Tests and linters.

C_FILES := $(sort $(shell find include src wasm/exports tests examples -name node_modules -prune -o \
	-name '*.[ch]' -print))
C_TESTS := $(patsubst %.c,%,$(wildcard tests/c/*.c))
# These run twice: feeds come from strangers, so their readers are also tried under ASan and UBSan.
SANITIZED_TESTS := $(sort $(wildcard tests/feeds/*.test.js))
RUN_TESTS = node --test --test-concurrency=$$(nproc) --test-timeout=1800000

.PHONY: test test-limits c-tests lint format
c-tests: $(addprefix $(BUILD)/,$(C_TESTS))

test: $(BUILD)/ready/test $(BUILD)/ready/browser $(NPM_PACKAGES) $(BUILD)/urlsieve
	$(MAKE) BUILD=$(BUILD)/asan SANITIZE=1 c-tests $(BUILD)/asan/urlsieve
	$(MAKE) BUILD=$(BUILD)/tsan SANITIZE=thread $(BUILD)/tsan/urlsieve
	URLSIEVE_BINARY=$(abspath $(BUILD))/asan/urlsieve URLSIEVE_UNSANITIZED=$(abspath $(BUILD))/urlsieve \
		$(RUN_TESTS) --test-reporter=dot $(SANITIZED_TESTS)
	$(RUN_TESTS) --test-reporter=spec $(sort $(wildcard tests/*.test.js tests/*/*.test.js))

# The largest limits, which take minutes and gigabytes.
test-limits: $(BUILD)/ready/test $(BUILD)/urlsieve
	node --test --test-reporter=spec --test-concurrency=1 $(wildcard tests/limits/large/*.test.js)

lint: $(NATIVE_READY) $(BUILD)/ready/lint $(NPM_PACKAGES)
	clang-format --dry-run -Werror $(C_FILES)
	printf '%s\n' $(filter %.c,$(C_FILES)) | \
		xargs -P$$(nproc) -I{} clang-tidy --quiet {} -- $(C_OPTIONS) $(LIBRARY_CFLAGS)
	npx biome ci --error-on-warnings
	npx tsc --checkJs --strict

format: $(BUILD)/ready/lint $(NPM_PACKAGES)
	clang-format -i $(C_FILES)
	npx biome check --write
