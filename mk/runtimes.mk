# workerd, Deno, Bun and the current Node.js, for tests/runtimes.

RUNTIMES := tests/runtimes/node_modules/.package-lock.json

.PHONY: runtimes
test runtimes: $(RUNTIMES)

$(RUNTIMES): tests/runtimes/package-lock.json | $(NODE_READY)
	npm ci --prefix tests/runtimes --ignore-scripts --no-audit --no-fund --loglevel=error
