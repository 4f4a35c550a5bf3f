noinst_LIBRARIES += librivals.a
librivals_a_SOURCES = \
	agent/rivals/clock.c \
	agent/rivals/cpu_source.c \
	agent/rivals/cpu_totals.c agent/rivals/cpu_totals.h \
	agent/rivals/drm_clients.c agent/rivals/drm_clients.h \
	agent/rivals/drm_source.c \
	agent/rivals/fdinfo.c agent/rivals/fdinfo.h \
	agent/rivals/kernel_file.c agent/rivals/kernel_file.h \
	agent/rivals/nvml.c agent/rivals/nvml.h \
	agent/rivals/nvml_source.c \
	agent/rivals/pci.h \
	agent/rivals/procfs.c agent/rivals/procfs.h \
	agent/rivals/rivals.c agent/rivals/rivals.h \
	agent/rivals/source.h \
	agent/rivals/sysfs.c agent/rivals/sysfs.h

if AGENT
check_PROGRAMS += tests/bin/test_fdinfo tests/bin/test_rivals tests/bin/fake_nvml.so
TESTS += tests/bin/test_fdinfo tests/bin/test_rivals

tests_bin_test_fdinfo_SOURCES = tests/unit/test_fdinfo.c
tests_bin_test_fdinfo_LDADD = librivals.a $(CMOCKA_LIBS)

tests_bin_test_rivals_SOURCES = tests/unit/test_rivals.c
tests_bin_test_rivals_LDADD = librivals.a libbase.a $(CMOCKA_LIBS) -ldl
EXTRA_tests_bin_test_rivals_DEPENDENCIES = tests/bin/fake_nvml.so

# Once the test has loaded it, dlopen finds it by this name ahead of any real NVML.
tests_bin_fake_nvml_so_SOURCES = tests/unit/fake_nvml.c
tests_bin_fake_nvml_so_LDFLAGS = -shared -Wl,-soname,libnvidia-ml.so.1
endif
