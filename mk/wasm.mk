# The package's generated files. They are committed, so that installing it needs no compiler.

GENERATED ?= wasm/generated
WASM_OBJECTS := $(patsubst %.c,$(BUILD)/wasm/%.o,$(sort $(wildcard src/core/*.c wasm/exports/*.c)))
# No -mbulk-memory: engines leave the module for each memory.copy, which is slow on short texts.
WASM_OPTIONS := -std=c11 -Isrc -Iinclude -idirafter /usr/include $(WARNINGS) -DNDEBUG \
	-msimd128 -msign-ext -mnontrapping-fptoint
WASM_LINK := -Oz -flto --no-entry -sSTANDALONE_WASM -sMALLOC=emmalloc -sALLOW_MEMORY_GROWTH \
	-sINITIAL_MEMORY=128KB -sTOTAL_STACK=32KB -sERROR_ON_UNDEFINED_SYMBOLS=0 \
	-sWARN_ON_UNDEFINED_SYMBOLS=0 -sBINARYEN_EXTRA_PASSES=--flatten,--rereloop,-Oz,-Oz

# What runs for each URL or key is compiled for speed, and the rest for size.
WASM_HOT := $(addprefix src/core/,bloom counters escape expression hash host label match path probe \
	punycode url) $(addprefix wasm/exports/,batch memchr)
WASM_TUNING = -Oz -flto
$(WASM_HOT:%=$(BUILD)/wasm/%.o): WASM_TUNING = -O2 -fno-unroll-loops -fno-vectorize \
	-fno-slp-vectorize -mllvm -inline-threshold=130

.PHONY: wasm
all: wasm
wasm: $(GENERATED)/module.js $(GENERATED)/protected.js $(GENERATED)/public-suffixes.js

$(BUILD)/wasm/%.o: %.c $(wildcard src/core/*.h wasm/exports/*.h include/*.h) mk/wasm.mk \
		| $(BUILD)/ready/wasm
	@mkdir -p $(@D)
	emcc $(WASM_OPTIONS) $(WASM_TUNING) -c $< -o $@

$(GENERATED)/urlsieve.wasm: $(WASM_OBJECTS)
	@mkdir -p $(@D)
	emcc $(WASM_OPTIONS) $(WASM_LINK) $^ -o $@
	@chmod -x $@

$(GENERATED)/module.js: $(GENERATED)/urlsieve.wasm | $(NODE_READY)
	node scripts/embed.js base64 $< >$@

$(GENERATED)/%.js: filters/%.txt | $(NODE_READY)
	node scripts/embed.js utf8 $< >$@
