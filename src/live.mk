# Live bars, and the recorder that system profiles share.
libhost_a_SOURCES += \
	src/analysis/frames.c src/analysis/frames.h \
	src/session/recorder.c src/session/recorder.h
libreport_a_SOURCES += \
	src/report/frames.h src/report/frames_data.c src/report/frames_text.c \
	src/report/kinds.c src/report/kinds.h \
	src/report/parts.c src/report/parts.h
libtui_a_SOURCES += \
	tui/kinds.c tui/kinds.h \
	tui/live/bars.c tui/live/graph.c tui/live/live.h tui/live/panels.c tui/live/screen.c
passtime_SOURCES += src/cli/live.c src/cli/record.c src/cli/record.h src/cli/system_commands.h

live_tests = tests/e2e/live.sh tests/e2e/live_validation.sh tests/terminal/live.sh
TESTS += $(live_tests) tests/bin/test_frames
EXTRA_DIST += $(live_tests) docs/live.md
check_PROGRAMS += tests/bin/test_frames tests/bin/bench-hour
tests_bin_test_frames_SOURCES = tests/unit/test_frames.c
tests_bin_test_frames_LDADD = libtui.a libreport.a $(LINK_HOST) $(CMOCKA_LIBS)
tests_bin_bench_hour_SOURCES = tests/bench/hour.c
tests_bin_bench_hour_LDADD = libtui.a libreport.a $(LINK_HOST) -lutil
