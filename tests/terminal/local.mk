check_LIBRARIES += libfixture.a
libfixture_a_SOURCES = tests/terminal/fixture.c tests/terminal/fixture.h

check_PROGRAMS += tests/bin/make-profile
tests_bin_make_profile_SOURCES = tests/terminal/make_profile.c
tests_bin_make_profile_LDADD = libfixture.a $(LINK_HOST)

check_PROGRAMS += tests/bin/test_report tests/bin/test_tui_keys tests/bin/bench-view
TESTS += tests/bin/test_report tests/bin/test_tui_keys

tests_bin_test_report_SOURCES = tests/unit/test_report.c
tests_bin_test_report_LDADD = libfixture.a libreport.a $(LINK_HOST) $(CMOCKA_LIBS)

tests_bin_test_tui_keys_SOURCES = tests/unit/test_tui_keys.c
tests_bin_test_tui_keys_LDADD = $(LINK_HOST) $(CMOCKA_LIBS)

check_PROGRAMS += tests/bin/test_shaders
TESTS += tests/bin/test_shaders
tests_bin_test_shaders_SOURCES = tests/unit/test_shaders.c
tests_bin_test_shaders_LDADD = libreport.a $(LINK_HOST) $(CMOCKA_LIBS)

check_PROGRAMS += tests/bin/test_words
TESTS += tests/bin/test_words
tests_bin_test_words_SOURCES = tests/unit/test_words.c
tests_bin_test_words_LDADD = $(LINK_HOST) $(CMOCKA_LIBS)

tests_bin_bench_view_SOURCES = tests/bench/view.c
tests_bin_bench_view_LDADD = libfixture.a libtui.a libreport.a $(LINK_HOST) -lutil

TERMINAL_TESTS = \
	tests/terminal/colours.sh \
	tests/terminal/compare.sh \
	tests/terminal/panels.sh \
	tests/terminal/terminals.sh \
	tests/terminal/timeline.sh \
	tests/terminal/trend.sh \
	tests/terminal/windows.sh
if WHOLE
TERMINAL_TESTS += \
	tests/terminal/draws.sh \
	tests/terminal/explain.sh \
	tests/terminal/pictures.sh \
	tests/terminal/export.sh \
	tests/terminal/flow.sh \
	tests/terminal/form.sh \
	tests/terminal/held.sh \
	tests/terminal/home.sh \
	tests/terminal/launch.sh \
	tests/terminal/live.sh \
	tests/terminal/manual.sh \
	tests/terminal/remote.sh \
	tests/terminal/retry.sh \
	tests/terminal/shaders.sh \
	tests/terminal/system.sh \
	tests/terminal/thumbnails.sh \
	tests/terminal/tasks.sh
endif
TESTS += $(TERMINAL_TESTS)
EXTRA_DIST += $(TERMINAL_TESTS) tests/terminal/lib.sh tests/terminal/screens
