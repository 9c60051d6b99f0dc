# The package's generated files. They are committed, so that installing it needs no compiler.

GENERATED ?= wasm/generated
WASM_SOURCES := $(sort $(wildcard src/core/*.c wasm/exports/*.c))
WASM_OPTIONS := -std=c11 -Isrc -Iinclude -idirafter /usr/include $(WARNINGS) -DNDEBUG \
	-O3 -flto -msimd128 -mbulk-memory --no-entry -sSTANDALONE_WASM -sMALLOC=emmalloc \
	-sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=128KB -sTOTAL_STACK=32KB -sERROR_ON_UNDEFINED_SYMBOLS=0 \
	-sWARN_ON_UNDEFINED_SYMBOLS=0

.PHONY: wasm
all: wasm
wasm: $(GENERATED)/module.js $(GENERATED)/protected.js $(GENERATED)/public-suffixes.js

$(GENERATED)/urlsieve.wasm: $(WASM_SOURCES) $(wildcard src/core/*.h wasm/exports/*.h include/*.h) \
		mk/wasm.mk | $(BUILD)/ready/wasm
	@mkdir -p $(@D)
	emcc $(WASM_OPTIONS) $(WASM_SOURCES) -o $@
	@chmod -x $@

$(GENERATED)/module.js: $(GENERATED)/urlsieve.wasm | $(NODE_READY)
	node scripts/embed.js base64 $< >$@

$(GENERATED)/%.js: filters/%.txt | $(NODE_READY)
	node scripts/embed.js utf8 $< >$@
