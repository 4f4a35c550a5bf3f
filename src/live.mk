# Live bars, and the recorder that system profiles share.
libhost_a_SOURCES += \
	src/analysis/frames.c src/analysis/frames.h \
	src/session/recorder.c src/session/recorder.h
libreport_a_SOURCES += \
	src/report/kinds.c src/report/kinds.h
libtui_a_SOURCES += \
	tui/kinds.c tui/kinds.h
passtime_SOURCES += src/cli/record.c src/cli/record.h src/cli/system_commands.h
