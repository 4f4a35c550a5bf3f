TEST_EXTENSIONS = .sh
SH_LOG_COMPILER = bash
AM_TESTS_ENVIRONMENT = export BUILD='$(abs_builddir)' SOURCE='$(abs_srcdir)';

end_to_end = \
	tests/e2e/apps.sh tests/e2e/captures.sh tests/e2e/cases.sh tests/e2e/devices.sh \
	tests/e2e/failures.sh tests/e2e/gpus.sh tests/e2e/install.sh tests/e2e/linking.sh tests/e2e/protocol.sh \
	tests/e2e/opengl.sh tests/e2e/sample.sh \
	tests/e2e/choosing.sh tests/e2e/inspect.sh tests/e2e/validation.sh
TESTS += $(end_to_end)
EXTRA_DIST += $(end_to_end) tests/e2e/lib.sh

check_PROGRAMS += tests/bin/same-picture
tests_bin_same_picture_SOURCES = tests/support/same_picture.c
tests_bin_same_picture_LDADD = $(LINK_HOST)

unit_tests = tests/bin/test_analysis tests/bin/test_base tests/bin/test_gfxr tests/bin/test_store
check_PROGRAMS += $(unit_tests)
TESTS += $(unit_tests)
EXTRA_DIST += tests/support/unit.h
tests_bin_test_analysis_SOURCES = tests/unit/test_analysis.c
tests_bin_test_analysis_LDADD = $(LINK_HOST) $(CMOCKA_LIBS)
tests_bin_test_base_SOURCES = tests/unit/test_base.c
tests_bin_test_base_LDADD = $(LINK_HOST) $(CMOCKA_LIBS)
tests_bin_test_gfxr_SOURCES = tests/unit/test_gfxr.c
tests_bin_test_gfxr_LDADD = $(LINK_AGENT) $(CMOCKA_LIBS)
tests_bin_test_store_SOURCES = tests/unit/test_store.c
tests_bin_test_store_LDADD = $(LINK_HOST) $(CMOCKA_LIBS)

# These two start the agent, which is looked for beside them.
check_PROGRAMS += test-protocol bench-frame
client = tests/support/client.c tests/support/client.h
test_protocol_SOURCES = tests/e2e/protocol.c $(client)
test_protocol_LDADD = $(LINK_HOST) $(CMOCKA_LIBS)
bench_frame_SOURCES = tests/bench/frame.c $(client)
bench_frame_LDADD = $(LINK_HOST)

EXTRA_DIST += tests/bench/run.sh
EXTRA_DIST += tests/bench/accuracy.sh
.PHONY: accuracy bench test-programs
test-programs: all
	$(MAKE) $(AM_MAKEFLAGS) $(check_PROGRAMS)
bench: test-programs
	@$(AM_TESTS_ENVIRONMENT) bash $(srcdir)/tests/bench/run.sh

check_PROGRAMS += tests/bin/gfxreconstruct-exported.so tests/bin/gfxreconstruct-hotkey.so
tests_bin_gfxreconstruct_exported_so_SOURCES = tests/support/capture_layer_double.c
tests_bin_gfxreconstruct_exported_so_CPPFLAGS = $(AM_CPPFLAGS) -DEXPORTS_TRIGGER
tests_bin_gfxreconstruct_exported_so_LDFLAGS = -shared
tests_bin_gfxreconstruct_hotkey_so_SOURCES = tests/support/capture_layer_double.c
tests_bin_gfxreconstruct_hotkey_so_LDFLAGS = -shared
tests_bin_gfxreconstruct_hotkey_so_LDADD = -ldl

check_PROGRAMS += test-triggers tests/bin/test_violations
TESTS += tests/bin/test_violations
test_triggers_SOURCES = tests/e2e/triggers.c
test_triggers_LDADD = $(LINK_HOST) $(CMOCKA_LIBS)
tests_bin_test_violations_SOURCES = tests/unit/test_violations.c
tests_bin_test_violations_LDADD = $(LINK_AGENT) $(CMOCKA_LIBS)
accuracy: test-programs
	@$(AM_TESTS_ENVIRONMENT) bash $(srcdir)/tests/bench/accuracy.sh $(PARTS)
