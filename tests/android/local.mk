android_tests = tests/e2e/adb.sh tests/e2e/android.sh tests/e2e/android_faults.sh \
	tests/android/record_faults.sh tests/e2e/board.sh tests/e2e/ndk.sh \
	tests/e2e/usb.sh tests/terminal/android.sh
TESTS += tests/bin/test_adb $(android_tests)
EXTRA_DIST += $(android_tests) tests/android/bin tests/android/command.sh tests/android/front.py \
	tests/android/faults.sh tests/android/frames.sh tests/android/frame-commands.txt tests/android/include \
	tests/bench/adb.sh tests/support/adbd.sh tests/support/namespace.sh

check_PROGRAMS += tests/bin/adb-tool tests/bin/android-layer.so tests/bin/test_adb
tests_bin_adb_tool_SOURCES = tests/android/adb_tool.c
tests_bin_adb_tool_LDADD = $(LINK_ADB)
tests_bin_test_adb_SOURCES = tests/unit/test_adb.c
tests_bin_test_adb_LDADD = $(LINK_ADB) $(CMOCKA_LIBS)

# The layer for Android, built for this machine.
tests_bin_android_layer_so_SOURCES = agent/layer/android.c
tests_bin_android_layer_so_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/tests/android/include
tests_bin_android_layer_so_LDADD = $(LINK_LAYER)
tests_bin_android_layer_so_LDFLAGS = $(libVkLayer_passtime_so_LDFLAGS)

check_PROGRAMS += tests/bin/android-sample
tests_bin_android_sample_SOURCES = $(android_sample_sources)
tests_bin_android_sample_CPPFLAGS = $(AM_CPPFLAGS) $(android_sample_flags)
tests_bin_android_sample_LDADD = $(VULKAN_LIBS) -ldl

# These go into adbd and into apps, which have no sanitizer.
EXTRA_tests_bin_adb_tool_DEPENDENCIES = tests/bin/may-listen.so tests/bin/no-vsock.so tests/bin/views.so
CLEANFILES += $(EXTRA_tests_bin_adb_tool_DEPENDENCIES)
EXTRA_DIST += tests/android/may_listen.c tests/android/no_vsock.c tests/android/views.c
preloaded = $(AM_V_CCLD)$(MKDIR_P) $(@D) && $(CC) -D_GNU_SOURCE $(AM_CFLAGS) -shared -o $@ $<
tests/bin/may-listen.so: tests/android/may_listen.c
	$(preloaded)
tests/bin/no-vsock.so: tests/android/no_vsock.c
	$(preloaded)
tests/bin/views.so: tests/android/views.c
	$(preloaded) $(VULKAN_CFLAGS) $(VULKAN_LIBS) -lpthread

if UMOCKDEV
check_PROGRAMS += tests/bin/usb-device
tests_bin_usb_device_SOURCES = tests/android/usb_device.c
tests_bin_usb_device_CPPFLAGS = $(AM_CPPFLAGS) $(UMOCKDEV_CFLAGS)
tests_bin_usb_device_LDADD = $(LINK_ADB) $(UMOCKDEV_LIBS)
endif
