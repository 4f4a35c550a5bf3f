noinst_LIBRARIES += libadb.a
libadb_a_SOURCES = \
	src/adb/adb.c src/adb/adb.h \
	src/adb/handshake.c src/adb/handshake.h \
	src/adb/io.c src/adb/io.h \
	src/adb/key.c src/adb/key.h \
	src/adb/mux.c src/adb/mux.h \
	src/adb/packet.c src/adb/packet.h \
	src/adb/server.c src/adb/server.h \
	src/adb/shell.c src/adb/shell.h \
	src/adb/sync.c src/adb/sync.h \
	src/adb/usb.c src/adb/usb.h \
	agent/android/apps.c agent/android/apps.h
LINK_ADB = libadb.a libbase.a $(ADB_LIBS)

bin_PROGRAMS += passtime-adb
passtime_adb_SOURCES = \
	agent/android/board.c agent/android/board.h \
	agent/android/capture.c agent/android/capture.h \
	agent/android/checks.c \
	agent/android/frames.c agent/android/frames.h \
	agent/android/hold.c agent/android/hold.h \
	agent/android/inspect.c \
	agent/android/layers.c agent/android/layers.h \
	agent/android/live.c \
	agent/android/logcat.c agent/android/logcat.h \
	agent/android/main.c \
	agent/android/methods.h \
	agent/android/packages.c agent/android/packages.h \
	agent/android/phone.c agent/android/phone.h \
	agent/android/recording_checks.c \
	agent/android/replay_app.c agent/android/replay_app.h \
	agent/android/running.c agent/android/running.h \
	agent/android/serve.c \
	agent/android/system.c \
	agent/android/tracing.c agent/android/tracing.h \
	agent/android/trial.c agent/android/trial.h \
	agent/android/undo.c agent/android/undo.h
passtime_adb_LDADD = libandroid.a $(LINK_AGENT) $(LINK_ADB) $(PROTOBUF_LIBS)
