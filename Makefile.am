AM_CPPFLAGS = -D_GNU_SOURCE -include config.h -I$(srcdir)/src -I$(srcdir) \
	$(MSGPACK_CFLAGS) $(filter -I%,$(HOST_CFLAGS)) $(CODECS_CFLAGS) $(VULKAN_CFLAGS) \
	$(ADB_CFLAGS) $(XCB_CFLAGS) $(PROTOBUF_CFLAGS) $(CMOCKA_CFLAGS)
# The layer is a shared object made of the same archives as the programs.
AM_CFLAGS = -std=c11 -fPIC -fvisibility=hidden -pthread \
	-Wall -Wextra -Wconversion -Wshadow $(WERROR)

ARFLAGS = cr

bin_PROGRAMS =
pkglibexec_PROGRAMS =
noinst_LIBRARIES =
check_PROGRAMS =
check_LIBRARIES =
BUILT_SOURCES =
CLEANFILES = $(BUILT_SOURCES)
EXTRA_DIST = LICENSE docs quickstart scripts
TESTS =

include src/local.mk
include src/android/local.mk
include tui/local.mk
include shaders/local.mk
include agent/local.mk
include agent/android/local.mk
include agent/layer/local.mk
include agent/rivals/local.mk
include agent/sample/local.mk
include tests/local.mk
include tests/android/local.mk
include tests/app/local.mk
include tests/fuzz/local.mk
include tests/layer/local.mk
include tests/terminal/local.mk

code_folders = $(addprefix $(srcdir)/,agent src tests tui)

.PHONY: lint
lint: test-programs
	find $(code_folders) -name '*.[ch]' -exec clang-format --dry-run -Werror {} +
	cd $(srcdir) && shellcheck --shell=bash --external-sources quickstart .ci/run \
		$$(find docs scripts src tests -name '*.sh')
	find $(code_folders) -name '*.c' | xargs -P "$$(nproc)" -I{} clang-tidy --quiet {} -- \
		-std=c11 -I. $(AM_CPPFLAGS) $(UMOCKDEV_CFLAGS:-I%=-isystem%) -I$(srcdir)/tests/android/include \
		-DPT_LIBEXEC_DIR='""' -fno-caret-diagnostics
