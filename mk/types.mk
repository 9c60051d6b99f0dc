# The package's type declarations, from the JSDoc in wasm/src.

TYPES_DRAFT := $(BUILD)/types

.PHONY: types
wasm: types

# tsc also declares the embedded files, which no declaration refers to.
types: $(NPM_PACKAGES)
	@rm -rf $(TYPES_DRAFT)
	npx tsc --project wasm --outDir $(TYPES_DRAFT)
	@rm -rf $(GENERATED)/types && mkdir -p $(GENERATED) && mv $(TYPES_DRAFT)/src $(GENERATED)/types
