check_PROGRAMS += tests/bin/libVkLayer_passtime_test.so
tests_bin_libVkLayer_passtime_test_so_SOURCES = \
	tests/layer/behaviour.h \
	tests/layer/busy_log.c \
	tests/layer/counter_commands.c \
	tests/layer/counter_offer.c \
	tests/layer/counter_pools.c \
	tests/layer/counter_recording.c tests/layer/counter_recording.h \
	tests/layer/counters.h \
	tests/layer/edits.h \
	tests/layer/faults.c \
	tests/layer/loader.c \
	tests/layer/no_statistics.c \
	tests/layer/no_timestamps.c \
	tests/layer/other_gpu.c \
	tests/layer/discrete_gpu.c \
	tests/layer/slow_clock.c \
	tests/layer/queue_families.c \
	tests/layer/queue_handles.c \
	tests/layer/queues.h \
	tests/layer/support.c tests/layer/support.h \
	tests/layer/wrap.c
tests_bin_libVkLayer_passtime_test_so_LDFLAGS = -shared -Wl,--no-undefined
tests_bin_libVkLayer_passtime_test_so_LDADD = libbase.a
EXTRA_tests_bin_libVkLayer_passtime_test_so_DEPENDENCIES = $(test_layer_manifest)

test_layer_manifest = tests/bin/VkLayer_passtime_test.json
$(test_layer_manifest): tests/layer/manifest.json
	$(AM_V_GEN)$(MKDIR_P) $(@D) && cat $< >$@
CLEANFILES += $(test_layer_manifest)
EXTRA_DIST += tests/layer/manifest.json

# passtime's own layer.
layer_tests = tests/bin/test_device tests/bin/test_handovers tests/bin/test_hiding \
	tests/bin/test_log tests/bin/test_settling
fake_device = tests/support/fake_device.c tests/support/fake_device.h
check_PROGRAMS += $(layer_tests) tests/bin/passtime-logging
TESTS += $(layer_tests) tests/unit/test_generator.py tests/e2e/layering.sh tests/e2e/logging.sh
EXTRA_DIST += tests/unit/test_generator.py tests/e2e/layering.sh tests/e2e/logging.sh \
	tests/bench/recording.sh
tests_bin_test_device_SOURCES = tests/unit/test_device.c
tests_bin_test_device_LDADD = $(LINK_LAYER) $(CMOCKA_LIBS)
tests_bin_test_handovers_SOURCES = tests/unit/test_handovers.c
tests_bin_test_handovers_LDADD = $(LINK_LAYER) $(CMOCKA_LIBS)
tests_bin_test_hiding_SOURCES = tests/unit/test_hiding.c $(fake_device)
tests_bin_test_hiding_LDADD = $(LINK_LAYER) $(CMOCKA_LIBS)
tests_bin_test_log_SOURCES = tests/unit/test_log.c $(fake_device)
tests_bin_test_log_LDADD = $(LINK_LAYER) $(CMOCKA_LIBS)
tests_bin_test_settling_SOURCES = tests/unit/test_settling.c
tests_bin_test_settling_LDADD = $(LINK_LAYER) $(CMOCKA_LIBS) -lm
tests_bin_passtime_logging_SOURCES = tests/cases/logging.c \
	tests/cases/commands.c tests/cases/frame.c tests/cases/gpu.c tests/cases/window.c
tests_bin_passtime_logging_CFLAGS = $(tests_bin_passtime_cases_CFLAGS)
tests_bin_passtime_logging_LDADD = $(tests_bin_passtime_cases_LDADD)

check_PROGRAMS += tests/bin/test_previews
TESTS += tests/bin/test_previews
tests_bin_test_previews_SOURCES = tests/unit/test_previews.c agent/app/previews.c
tests_bin_test_previews_CFLAGS = $(AM_CFLAGS)
tests_bin_test_previews_LDADD = $(CMOCKA_LIBS) -lm
