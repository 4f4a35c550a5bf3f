AM_CPPFLAGS = -D_GNU_SOURCE -include config.h -I$(srcdir)/src -I$(srcdir) \
	$(MSGPACK_CFLAGS) $(filter -I%,$(HOST_CFLAGS)) $(CODECS_CFLAGS) $(VULKAN_CFLAGS) \
	$(ADB_CFLAGS) $(XCB_CFLAGS) $(PROTOBUF_CFLAGS) $(CMOCKA_CFLAGS)
# The layer is a shared object made of the same archives as the programs.
AM_CFLAGS = -std=c11 -fPIC -fvisibility=hidden -pthread \
	-Wall -Wextra -Wconversion -Wshadow $(WARNINGS)

if ANDROID
# Android 15 may have pages of 16 kB.
AM_LDFLAGS = -Wl,-z,max-page-size=16384
endif

ARFLAGS = cr

bin_PROGRAMS =
agentexec_PROGRAMS =
layerexec_PROGRAMS =
noinst_LIBRARIES =
check_PROGRAMS =
check_LIBRARIES =
BUILT_SOURCES =
CLEANFILES = $(BUILT_SOURCES)
EXTRA_DIST = CHANGELOG.md LICENSE README.md docs quickstart scripts \
	debian/changelog debian/control debian/copyright debian/rules debian/source \
	debian/passtime.install debian/passtime.lintian-overrides \
	debian/passtime-agent.install debian/passtime-agent.lintian-overrides
TESTS =

# configure's conditions. HOST: passtime and passtime-adb. LAYER: the layer and the sample.
# AGENT: passtime-agent too, which ANDROID lacks. WHOLE: all of them.
include src/local.mk
include agent/local.mk
include tests/local.mk
include man/local.mk
if HOST
include completion/local.mk
include src/android/local.mk
include src/html/local.mk
include tui/local.mk
include agent/android/local.mk
include tests/terminal/local.mk
include tests/browser/local.mk
endif
if LAYER
include shaders/local.mk
include agent/layer/local.mk
include agent/telemetry/local.mk
include agent/sample/local.mk
endif
if WHOLE
include tests/android/local.mk
include tests/app/local.mk
include tests/cases/local.mk
include tests/fuzz/local.mk
include tests/layer/local.mk

# Unlike a RUNPATH, an RPATH also serves the libraries' own libraries.
EXTRA_PROGRAMS = portable/passtime
portable_passtime_SOURCES = $(passtime_SOURCES)
portable_passtime_LDADD = $(passtime_LDADD)
portable_passtime_LDFLAGS = -Wl,--disable-new-dtags,-rpath,'$$ORIGIN/../lib/passtime'
portable_name = $(distdir)-linux-$(shell $(CC) -dumpmachine | $(SED) 's/-.*//')
CLEANFILES += portable/passtime $(portable_name).tar.gz
EXTRA_DIST += tests/portable

portable: all
	$(MAKE) $(AM_MAKEFLAGS) portable/passtime tests/bin/passtime-testapp
	CC='$(CC)' $(srcdir)/scripts/make-portable.sh $(portable_name)
else
portable:
	@echo "make portable needs a build of both the host and the agent" >&2; false
dist-hook:
	@echo "make dist needs a build of both the host and the agent" >&2; false
endif

# What `./quickstart android` has built beside this build is installed with it.
android_kits = $(wildcard *-linux-android/libVkLayer_passtime.so *-linux-android/passtime-sample)
install-exec-local:
	for file in $(android_kits); do $(MKDIR_P) "$(DESTDIR)$(pkglibexecdir)/$${file%/*}" && \
		$(INSTALL) $$file "$(DESTDIR)$(pkglibexecdir)/$$file" || exit; done
uninstall-local:
	for file in $(android_kits); do rm -f "$(DESTDIR)$(pkglibexecdir)/$$file"; done

code_folders = $(addprefix $(srcdir)/,agent src tests tui)

ANALYZER_STEPS = 30000

.PHONY: lint portable
lint: test-programs
	find $(code_folders) -name '*.[ch]' -exec clang-format --dry-run -Werror {} +
	cd $(srcdir) && shellcheck --shell=bash --external-sources quickstart .ci/run .ci/other-systems \
		$$(find docs man scripts src tests -name '*.sh') completion/passtime.bash
	cd $(srcdir)/agent/layer/generate && black --quiet --check --diff --line-length 100 . && \
		flake8 --max-line-length 100 --extend-ignore E203 . && mypy --strict --cache-dir /dev/null .
	cd $(srcdir)/tests && black --quiet --check --diff --line-length 100 browser unit && \
		flake8 --max-line-length 100 browser unit
	cd $(srcdir)/src/html && NODE_PATH=/usr/share/nodejs eslint .
	find $(code_folders) -name '*.c' | xargs -P "$$(nproc)" -I{} clang-tidy --quiet {} -- \
		-Xclang -analyzer-config -Xclang max-nodes=$(ANALYZER_STEPS) \
		-std=c11 -I. $(AM_CPPFLAGS) $(patsubst -I%,-isystem%,$(CPPFLAGS) $(UMOCKDEV_CFLAGS)) \
		-I$(srcdir)/tests/android/include -DPT_LIBEXEC_DIR='""' -fno-caret-diagnostics
