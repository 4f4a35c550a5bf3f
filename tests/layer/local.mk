check_PROGRAMS += tests/bin/libVkLayer_passtime_test.so
tests_bin_libVkLayer_passtime_test_so_SOURCES = \
	tests/layer/behaviour.h \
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
