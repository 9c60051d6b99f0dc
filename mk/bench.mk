# `make bench` times everything. BENCH narrows it, as in BENCH="checks 1000000"; BENCH=--docs also
# rewrites the figures in docs/performance.md.

.PHONY: bench
bench: $(BUILD)/ready/bench $(BUILD)/ready/browser $(NPM_PACKAGES) $(BUILD)/urlsieve
	node --max-old-space-size=8000 tests/bench/main.js $(BENCH)
