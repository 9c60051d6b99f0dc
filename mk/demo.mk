# The main job, end to end. It uses the committed WebAssembly module, so it needs no Emscripten.

.PHONY: demo
demo: $(BUILD)/urlsieve $(NPM_PACKAGES) $(BUILD)/ready/browser $(BUILD)/ready/zip
	@node scripts/demo.js $(BUILD)/urlsieve $(BUILD)/demo
