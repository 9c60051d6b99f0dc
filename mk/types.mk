# The package's type declarations, from the JSDoc in wasm/src.

TYPES_DRAFT := $(BUILD)/types

.PHONY: types
all wasm: types
types: $(GENERATED)/types/index.d.ts

# tsc also declares the embedded files, which no declaration refers to.
$(GENERATED)/types/index.d.ts: $(wildcard wasm/src/*.js) wasm/tsconfig.json | $(NPM_PACKAGES)
	@rm -rf $(TYPES_DRAFT)
	npx tsc --project wasm --outDir $(TYPES_DRAFT)
	@rm -rf $(@D) && mkdir -p $(GENERATED) && mv $(TYPES_DRAFT)/src $(@D)
