# Each tests/fuzz/NAME.c is a libFuzzer target, run under ASan and UBSan.
#
#     make -j2 fuzz FUZZ_SECONDS=60 FUZZ_TARGETS='url sieve'
#
# A find is left in build/fuzz/finds/NAME/. Keep it in tests/fixtures/fuzz/NAME/, which
# `make test` replays.

FUZZ_SECONDS ?= 300
FUZZ_TARGETS ?= $(basename $(notdir $(wildcard tests/fuzz/*.c)))
FUZZ := $(BUILD)/fuzz
FUZZ_RUNS := $(addprefix fuzz-,$(FUZZ_TARGETS))

$(BUILD)/tests/fuzz/%: TEST_LIBS = -fsanitize=fuzzer

.PHONY: fuzz fuzz-programs fuzz-ready $(FUZZ_RUNS)
fuzz-programs: $(addprefix $(BUILD)/tests/fuzz/,$(FUZZ_TARGETS))
c-tests: fuzz-programs

fuzz-ready: $(BUILD)/ready/test $(BUILD)/urlsieve
	$(MAKE) BUILD=$(FUZZ) SANITIZE=1 CFLAGS='-g -fsanitize=fuzzer-no-link' fuzz-programs
	URLSIEVE_BINARY=$(BUILD)/urlsieve node tests/fuzz/write-seeds.js $(FUZZ)/corpus

fuzz: $(FUZZ_RUNS)
$(FUZZ_RUNS): fuzz-%: fuzz-ready
	@mkdir -p $(FUZZ)/finds/$*
	$(FUZZ)/tests/fuzz/$* -max_total_time=$(FUZZ_SECONDS) -timeout=20 -verbosity=0 \
		-print_final_stats=1 -artifact_prefix=$(FUZZ)/finds/$*/ $(FUZZ)/corpus/$*
