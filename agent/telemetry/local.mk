noinst_LIBRARIES += libtelemetry.a
libtelemetry_a_SOURCES = \
	agent/stalls/stall_watch.c agent/stalls/stall_watch.h \
	agent/stalls/stalled_threads.c agent/stalls/stalled_threads.h \
	agent/stalls/thread_times.c agent/stalls/thread_times.h \
	agent/telemetry/contention/clock.c agent/telemetry/contention/clock.h \
	agent/telemetry/contention/contention.c agent/telemetry/contention/contention.h \
	agent/telemetry/contention/cpu_source.c \
	agent/telemetry/contention/drm_source.c \
	agent/telemetry/contention/nvml_source.c \
	agent/telemetry/contention/source.h \
	agent/telemetry/cpu_totals.c agent/telemetry/cpu_totals.h \
	agent/telemetry/drm_clients.c agent/telemetry/drm_clients.h \
	agent/telemetry/fdinfo.c agent/telemetry/fdinfo.h \
	agent/telemetry/gpu_identity.h \
	agent/telemetry/kernel_file.c agent/telemetry/kernel_file.h \
	agent/telemetry/nvml.c agent/telemetry/nvml.h \
	agent/telemetry/pci.h \
	agent/telemetry/procfs.c agent/telemetry/procfs.h \
	agent/telemetry/sysfs.c agent/telemetry/sysfs.h

if AGENT
check_PROGRAMS += tests/bin/test_fdinfo tests/bin/test_contention tests/bin/fake_nvml.so
TESTS += tests/bin/test_fdinfo tests/bin/test_contention

tests_bin_test_fdinfo_SOURCES = tests/unit/test_fdinfo.c
tests_bin_test_fdinfo_LDADD = libtelemetry.a $(CMOCKA_LIBS)

tests_bin_test_contention_SOURCES = tests/unit/test_contention.c
tests_bin_test_contention_LDADD = libtelemetry.a libbase.a $(CMOCKA_LIBS) -ldl
EXTRA_tests_bin_test_contention_DEPENDENCIES = tests/bin/fake_nvml.so

# Once the test has loaded it, dlopen finds it by this name ahead of any real NVML.
tests_bin_fake_nvml_so_SOURCES = tests/unit/fake_nvml.c
tests_bin_fake_nvml_so_LDFLAGS = -shared -Wl,-soname,libnvidia-ml.so.1
endif
