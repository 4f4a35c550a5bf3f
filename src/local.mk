noinst_LIBRARIES += libbase.a
libbase_a_CPPFLAGS = $(AM_CPPFLAGS) -DPT_LIBEXEC_DIR='"$(pkglibexecdir)"'
libbase_a_SOURCES = \
	src/base/clock.h \
	src/base/endian.h \
	src/base/error.c src/base/error.h \
	src/base/file.c src/base/file.h \
	src/base/map.c src/base/map.h \
	src/base/patterns.h \
	src/base/process.c src/base/process.h \
	src/base/signals.c src/base/signals.h \
	src/base/vec.c src/base/vec.h \
	src/base/xdg.c src/base/xdg.h

noinst_LIBRARIES += libwire.a
libwire_a_SOURCES = \
	src/wire/protocol.h \
	src/wire/records.c src/wire/records.h \
	src/wire/rpc.c src/wire/rpc.h \
	src/wire/schema.c src/wire/schema.h
LINK_WIRE = libwire.a libbase.a $(MSGPACK_LIBS)

noinst_LIBRARIES += libhost.a
libhost_a_SOURCES = \
	src/analysis/counters.c \
	src/analysis/drift.c \
	src/analysis/estimate.c src/analysis/estimate.h \
	src/analysis/groups.c \
	src/analysis/names.c \
	src/analysis/parts.h \
	src/analysis/summary.c src/analysis/summary.h \
	src/analysis/timing.c \
	src/analysis/warnings.c \
	src/link/link.h src/link/local.c \
	src/model/profile.c src/model/profile.h \
	src/model/text.c src/model/text.h \
	src/session/journal.c src/session/journal.h \
	src/session/plan.c src/session/plan.h \
	src/session/session.c src/session/session.h \
	src/store/file.c src/store/format.c src/store/store.h
LINK_HOST = libhost.a $(LINK_WIRE) $(HOST_LIBS) -lm

# A file becomes its bytes, to include in a uint8_t array.
embed_bytes = $(AM_V_GEN)$(MKDIR_P) $(@D) && od -An -v -tu1 $< | $(SED) 's/[0-9][0-9]*/&,/g' >$@
%.yaml.inc: %.yaml
	$(embed_bytes)

include src/config/local.mk

bin_PROGRAMS += passtime
passtime_SOURCES = \
	src/cli/cli.h \
	src/cli/export.c \
	src/cli/frame.c \
	src/cli/main.c src/cli/more_commands.h \
	src/cli/output.c \
	src/cli/progress.c src/cli/progress.h \
	src/cli/report.c \
	src/cli/view.c
passtime_LDADD = libtui.a libreport.a $(LINK_HOST)

# Comparing profiles
libhost_a_SOURCES += \
	src/analysis/diff.c src/analysis/diff.h src/analysis/diff_picture.c src/analysis/diff_warnings.c \
	src/analysis/gate.c src/analysis/gate.h \
	src/analysis/match.c src/analysis/match.h \
	src/analysis/ratio.c src/analysis/ratio.h \
	src/config/budget.c src/config/budget.h \
	src/session/remeasure.c src/session/remeasure.h src/session/venue.c
passtime_SOURCES += \
	src/cli/diff.c \
	src/cli/gate.c src/cli/gate.h \
	src/cli/replacements.c src/cli/replacements.h

check_PROGRAMS += tests/bin/test_compare
tests_bin_test_compare_SOURCES = tests/unit/test_compare.c
tests_bin_test_compare_LDADD = $(LINK_HOST) $(CMOCKA_LIBS)
compare_tests = tests/e2e/compare.sh tests/terminal/compare.sh
TESTS += tests/bin/test_compare $(compare_tests)
EXTRA_DIST += $(compare_tests) tests/bench/compare.sh docs/compare.md
