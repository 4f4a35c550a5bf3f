noinst_LIBRARIES += libandroid.a
libandroid_a_SOURCES = \
	src/android/bars.c src/android/bars.h \
	src/android/counters.c src/android/counters.h \
	src/android/framestats.c src/android/framestats.h \
	src/android/gfxinfo.c src/android/gfxinfo.h \
	src/android/perfetto.c src/android/perfetto.h \
	src/android/reader.h \
	src/android/reader_clocks.c \
	src/android/reader_cpu.c \
	src/android/reader_gpu.c \
	src/android/reader_tracks.c \
	src/android/sink.c src/android/sink.h
nodist_libandroid_a_SOURCES = src/android/perfetto.pb-c.c src/android/perfetto.pb-c.h
BUILT_SOURCES += $(nodist_libandroid_a_SOURCES)
EXTRA_DIST += src/android/perfetto.proto

%.pb-c.c %.pb-c.h: %.proto
	$(AM_V_GEN)$(PROTOC_C) --proto_path=$(srcdir) --c_out=. $(srcdir)/$*.proto

libhost_a_SOURCES += src/session/import.c src/session/import.h

android_reading_tests = tests/android/samples.sh tests/android/saved.sh
TESTS += $(android_reading_tests)
EXTRA_DIST += $(android_reading_tests) \
	tests/android/made_up.py tests/android/saved_files.py tests/bench/trace.py
