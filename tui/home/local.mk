libtui_a_SOURCES += \
	tui/manual.c tui/manual.h \
	tui/home/devices.c \
	tui/home/digest.c tui/home/digest.h \
	tui/home/entries.c tui/home/entries.h \
	tui/home/files.c \
	tui/home/form.c tui/home/form.h \
	tui/home/home.c tui/home/home.h \
	tui/home/launch.c \
	tui/home/list.c tui/home/list.h \
	tui/home/picker.c \
	tui/home/profiles.c \
	tui/home/screen.c \
	tui/home/shelf.c tui/home/shelf.h

libhost_a_SOURCES += \
	src/config/words.c src/config/words.h \
	src/session/devices.c src/session/devices.h \
	src/session/errand.c src/session/errand.h \
	src/session/history.c src/session/history.h

passtime_SOURCES += src/cli/home.c
