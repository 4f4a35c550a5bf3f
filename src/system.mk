# System profiles, from the device's sources to the view.
noinst_LIBRARIES += libsampler.a
libsampler_a_SOURCES = \
	agent/system/clients.c \
	agent/system/cores.c \
	agent/system/nodes.c agent/system/nodes.h \
	agent/system/nvidia.c \
	agent/system/offers.c agent/system/offers.h \
	agent/system/processes.c \
	agent/system/sampler.c agent/system/sampler.h \
	agent/system/sensors.c \
	agent/system/source.h

passtime_agent_SOURCES += \
	agent/system/list.c \
	agent/system/record.c \
	agent/system/sieve.c agent/system/sieve.h

libhost_a_SOURCES += \
	src/analysis/lane.h \
	src/analysis/strips.c src/analysis/strips.h \
	src/session/offers.c src/session/offers.h
libreport_a_SOURCES += src/report/recording_trace.c src/report/system.c src/report/system.h
libtui_a_SOURCES += \
	tui/axis.c tui/axis.h tui/axis_draw.c \
	tui/system/choose.c \
	tui/system/details.c \
	tui/system/draw.c \
	tui/system/progress.c \
	tui/system/rows.c \
	tui/system/screen.c tui/system/screens.h \
	tui/system/system.h
passtime_SOURCES += src/cli/system.c

system_tests = tests/e2e/system.sh tests/terminal/system.sh
check_PROGRAMS += tests/bin/test_sampler tests/bin/test_strips bench-system
TESTS += tests/bin/test_sampler tests/bin/test_strips $(system_tests)
EXTRA_DIST += $(system_tests) docs/system.md
tests_bin_test_sampler_SOURCES = tests/unit/test_sampler.c
tests_bin_test_sampler_LDADD = libsampler.a librivals.a $(LINK_WIRE) $(CMOCKA_LIBS) -ldl
EXTRA_tests_bin_test_sampler_DEPENDENCIES = tests/bin/fake_nvml.so
tests_bin_test_strips_SOURCES = tests/unit/test_strips.c
tests_bin_test_strips_LDADD = $(LINK_HOST) $(CMOCKA_LIBS)
bench_system_SOURCES = tests/bench/system.c
bench_system_LDADD = $(LINK_HOST)
