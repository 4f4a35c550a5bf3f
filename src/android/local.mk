noinst_LIBRARIES += libandroid.a
libandroid_a_SOURCES = \
	src/android/bars.c src/android/bars.h \
	src/android/counters.c src/android/counters.h \
	src/android/foreground.c src/android/foreground.h \
	src/android/frame_counters.c src/android/frame_counters.h \
	src/android/framestats.c src/android/framestats.h \
	src/android/gfxinfo.c src/android/gfxinfo.h \
	src/android/gpu_trace.c src/android/gpu_trace.h \
	src/android/perfetto.c src/android/perfetto.h \
	src/android/reader.h \
	src/android/reader_clocks.c \
	src/android/reader_cpu.c \
	src/android/reader_gpu.c \
	src/android/reader_timeline.c \
	src/android/reader_tracks.c \
	src/android/sink.c src/android/sink.h \
	src/android/sources.c src/android/sources.h \
	src/android/surfaces.c src/android/surfaces.h
nodist_libandroid_a_SOURCES = src/android/perfetto.pb-c.c src/android/perfetto.pb-c.h
BUILT_SOURCES += $(nodist_libandroid_a_SOURCES)
EXTRA_DIST += src/android/perfetto.proto

%.pb-c.c %.pb-c.h: %.proto
	$(AM_V_GEN)$(PROTOC_C) --proto_path=$(srcdir) --c_out=. $(srcdir)/$*.proto

android_reading_tests = tests/android/counters.sh tests/terminal/counters.sh \
	tests/android/record.sh tests/android/record_games.sh tests/android/samples.sh tests/android/saved.sh tests/android/view.sh
if WHOLE
TESTS += $(android_reading_tests)
endif
EXTRA_DIST += $(android_reading_tests) \
	tests/android/counting.sh tests/android/driver.py tests/android/gfxinfo.py tests/android/made_up.py tests/android/perfetto.py \
	tests/android/recording.sh tests/android/saved_files.py tests/android/surfaces.py tests/bench/trace.py

check_PROGRAMS += tests/bin/test_sampled
TESTS += tests/bin/test_sampled
tests_bin_test_sampled_SOURCES = tests/unit/test_sampled.c
tests_bin_test_sampled_LDADD = $(LINK_HOST) $(CMOCKA_LIBS)

check_PROGRAMS += tests/bin/test_android
TESTS += tests/bin/test_android
tests_bin_test_android_SOURCES = tests/unit/test_android.c
tests_bin_test_android_LDADD = $(LINK_HOST) $(CMOCKA_LIBS)
