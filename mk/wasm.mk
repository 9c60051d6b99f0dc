# The package's generated files. They are committed, so that only `make wasm` needs Emscripten.

GENERATED ?= wasm/generated
WASM_SOURCES := $(sort $(wildcard src/core/*/*.c wasm/exports/*.c))
WASM_HEADERS := $(sort $(wildcard src/core/*/*.h wasm/exports/*.h) include/urlsieve.h)
WASM_OBJECTS := $(WASM_SOURCES:%.c=$(BUILD)/wasm/%.o)
# This ABI passes a span as two numbers, not as a copy on the stack, which takes 3% to 20% off a
# check. Later compilers break it at link time, so they make a slightly slower module.
SPAN_ABI = $(if $(filter 3.1.6,$(shell emcc -dumpversion)),-Xclang -target-abi -Xclang experimental-mv)
# No -mbulk-memory: engines leave the module for each memory.copy, which is slow on short texts.
WASM_OPTIONS = -std=c11 -Isrc -Iinclude -idirafter /usr/include $(WARNINGS) -DNDEBUG \
	-msimd128 -msign-ext -mnontrapping-fptoint $(SPAN_ABI)
WASM_LINK := -Oz -flto --no-entry -sSTANDALONE_WASM -sMALLOC=emmalloc -sALLOW_MEMORY_GROWTH \
	-sINITIAL_MEMORY=128KB -sTOTAL_STACK=32KB -sERROR_ON_UNDEFINED_SYMBOLS=0 \
	-sWARN_ON_UNDEFINED_SYMBOLS=0 -Wl,--fatal-warnings \
	-sBINARYEN_EXTRA_PASSES=--flatten,--rereloop,-Oz,-Oz,-Oz,--const-hoisting,--reorder-functions

# What runs for each URL or key is compiled for speed, though with no loop repeated in part or
# whole, and the rest for size.
WASM_HOT := $(addprefix src/core/,base/hash base/utf8 bloom/bloom bloom/counters bloom/probe \
	links/links links/word match/expression match/match match/walk url/escape url/host url/label \
	url/path url/punycode url/trail url/url) $(addprefix wasm/exports/,batch memchr)
WASM_TUNING = -Oz -flto
$(WASM_HOT:%=$(BUILD)/wasm/%.o): WASM_TUNING = -O2 -fno-unroll-loops -fno-vectorize \
	-fno-slp-vectorize -mllvm -inline-threshold=130 -mllvm -rotation-max-header-size=0
# With vectors on, xxhash.h 0.8.2 and later include a header that Debian's Emscripten lacks. Only its
# code for long inputs would use them, and the module leaves that out.
$(BUILD)/wasm/src/core/base/hash.o: WASM_OPTIONS += -mno-simd128

$(BUILD)/wasm/%.o: %.c mk/wasm.mk | $(BUILD)/ready/wasm
	@mkdir -p $(@D)
	emcc $(WASM_OPTIONS) $(WASM_TUNING) -MMD -MP -c $< -o $@
-include $(WASM_OBJECTS:.o=.d)

# Two modules, as there are two C libraries: a user of lists or of plain filters loads only one.
exports = $(1:%=$(BUILD)/wasm/wasm/exports/%.o)
$(BUILD)/wasm/urlsieve.wasm: $(filter-out $(call exports,filters),$(WASM_OBJECTS))
$(BUILD)/wasm/filters.wasm: $(call exports,batch filters memory) \
	$(filter $(BUILD)/wasm/src/core/base/% $(BUILD)/wasm/src/core/bloom/%,$(WASM_OBJECTS))
$(BUILD)/wasm/%.wasm:
	emcc $(WASM_OPTIONS) $(WASM_LINK) $^ -o $@

SOURCES_DIGEST := cat $(WASM_SOURCES) $(WASM_HEADERS) mk/wasm.mk | sha256sum | cut -c1-64

.PHONY: wasm wasm-module wasm-wrappers wasm-sources-digest
wasm: wasm-module
	@$(MAKE) --no-print-directory wasm-wrappers
	@$(MAKE) --no-print-directory page

wasm-module: $(BUILD)/wasm/urlsieve.wasm $(BUILD)/wasm/filters.wasm
	install -D -m 644 -t $(GENERATED) $^
	@$(SOURCES_DIGEST) >$(GENERATED)/sources.sha256

wasm-sources-digest:
	@$(SOURCES_DIGEST)

EMBEDDED_TEXTS := protected public-suffixes top-level-domains
wasm-wrappers: | $(NODE_READY)
	node scripts/embed.js base64 $(GENERATED)/urlsieve.wasm >$(GENERATED)/module.js
	node scripts/embed.js base64 $(GENERATED)/filters.wasm >$(GENERATED)/filter-module.js
	for name in $(EMBEDDED_TEXTS); do \
		node scripts/embed.js utf8 filters/$$name.txt >$(GENERATED)/$$name.js || exit; done
