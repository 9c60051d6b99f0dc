# Installs what is missing. Each rule's file stands for a set of packages.

NATIVE_PACKAGES := gcc libc6-dev pkg-config libxxhash-dev libsodium-dev nettle-dev libicu-dev \
	libarchive-dev zlib1g-dev libcsv-dev libyajl-dev libcurl4-openssl-dev liblmdb-dev \
	libmicrohttpd-dev libgmime-3.0-dev
TEST_PACKAGES := clang libclang-rt-dev libcmocka-dev firefox-esr openssl wamerican faketime \
	zip zstd xz-utils bzip2 iproute2 git man-db zsh fish chromium-l10n dnsmasq-base bind9-utils rclone
NPM_PACKAGES := node_modules/.package-lock.json

NATIVE_READY := $(BUILD)/ready/native
$(BUILD)/ready/native: PACKAGES = $(NATIVE_PACKAGES)
$(BUILD)/ready/native: THEN_CHECK = scripts/check-libraries "$(CC) $(CPPFLAGS)" $(LIBRARIES)
$(BUILD)/ready/wasm: PACKAGES = emscripten libxxhash-dev
$(BUILD)/ready/browser: PACKAGES = chromium fonts-liberation
$(BUILD)/ready/test: PACKAGES = $(TEST_PACKAGES)
$(BUILD)/ready/lint: PACKAGES = clang-format clang-tidy libcmocka-dev libbloom-dev
$(BUILD)/ready/bench: PACKAGES = libbloom-dev wrk time ripgrep

$(BUILD)/ready/%: mk/setup.mk
	@scripts/install-packages $(PACKAGES)
	@$(THEN_CHECK)
	@mkdir -p $(@D) && touch $@

# Empty unless the system's Node.js is missing or too old.
OWN_NODE := $(abspath $(BUILD))/node
export PATH := $(OWN_NODE)/node_modules/.bin:$(PATH)
NODE_READY := $(BUILD)/ready/node
$(NODE_READY): scripts/install-node
	@scripts/install-node "$(OWN_NODE)"
	@mkdir -p $(@D) && touch $@

# Only unpacked, since installing them would start servers on ports 80 and 53.
OWN_SERVERS := $(abspath $(BUILD))/servers
export PATH := $(PATH):/usr/sbin:$(OWN_SERVERS)/usr/sbin
$(BUILD)/ready/test: | $(BUILD)/ready/servers
$(BUILD)/ready/servers: mk/setup.mk
	@scripts/install-packages --unpack "$(OWN_SERVERS)" nginx unbound
	@mkdir -p $(@D) && touch $@

$(NPM_PACKAGES): package-lock.json | $(NODE_READY)
	npm ci --no-audit --no-fund --loglevel=error
