noinst_LIBRARIES += libadb.a
libadb_a_SOURCES = \
	agent/android/adb/adb.c agent/android/adb/adb.h \
	agent/android/adb/handshake.c agent/android/adb/handshake.h \
	agent/android/adb/io.c agent/android/adb/io.h \
	agent/android/adb/key.c agent/android/adb/key.h \
	agent/android/adb/mux.c agent/android/adb/mux.h \
	agent/android/adb/packet.c agent/android/adb/packet.h \
	agent/android/adb/server.c agent/android/adb/server.h \
	agent/android/adb/shell.c agent/android/adb/shell.h \
	agent/android/adb/sync.c agent/android/adb/sync.h \
	agent/android/adb/usb.c agent/android/adb/usb.h \
	agent/android/apps.c agent/android/apps.h
LINK_ADB = libadb.a libbase.a $(ADB_LIBS)

bin_PROGRAMS += passtime-adb
passtime_adb_SOURCES = \
	agent/android/board.c agent/android/board.h \
	agent/android/capture.c agent/android/capture.h \
	agent/android/checks.c \
	agent/android/frames.c agent/android/frames.h \
	agent/android/inspect.c \
	agent/android/kit.c agent/android/kit.h \
	agent/android/layer_tracks.c agent/android/layer_tracks.h \
	agent/android/layers.c agent/android/layers.h \
	agent/android/live.c agent/android/live.h \
	agent/android/logcat.c agent/android/logcat.h \
	agent/android/main.c \
	agent/android/methods.h \
	agent/android/packages.c agent/android/packages.h \
	agent/android/phone.c agent/android/phone.h \
	agent/android/recording_checks.c \
	agent/android/replay_app.c agent/android/replay_app.h \
	agent/android/running.c agent/android/running.h \
	agent/android/sampling.c agent/android/sampling.h \
	agent/android/self_test.c agent/android/self_test.h \
	agent/android/serve.c \
	agent/android/site.c agent/android/site.h \
	agent/android/system.c \
	agent/android/tracing.c agent/android/tracing.h \
	agent/android/undo.c agent/android/undo.h \
	agent/android/watch.c agent/android/watch.h \
	agent/telemetry/system/available_tracks.c
passtime_adb_LDADD = libandroid.a $(LINK_AGENT) $(LINK_ADB) $(PROTOBUF_LIBS)
