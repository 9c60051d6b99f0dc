# make           the command, the C library, the package and the extension
# make demo      the main job, end to end
# make run       builds a list from public feeds, keeps it current and serves it
# make install   the command and the C library, under PREFIX (/usr/local)
# make test      every test
# make lint      formatters, linters and the type check
# make bench     every feature, timed beside its peers
# Further targets are in mk/.

VERSION := $(shell sed -n 's/^  "version": "\(.*\)",$$/\1/p' package.json)
BUILD ?= build

.PHONY: all clean
.DELETE_ON_ERROR:
all:

FIRST := mk/setup.mk mk/native.mk mk/library.mk mk/wasm.mk
include $(FIRST) $(filter-out $(FIRST),$(sort $(wildcard mk/*.mk)))

clean:
	rm -rf $(BUILD)
