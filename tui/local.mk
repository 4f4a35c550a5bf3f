noinst_LIBRARIES += libtui.a
libtui_a_SOURCES = \
	tui/draw.c tui/draw.h \
	tui/edit.c tui/edit.h \
	tui/footer.c \
	tui/graphics.c tui/graphics.h \
	tui/image.c tui/image.h \
	tui/input.c tui/input.h \
	tui/page.c tui/page.h \
	tui/reader.c \
	tui/terminal.c tui/terminal.h \
	tui/theme.c tui/theme.h \
	tui/tui.c tui/tui.h \
	tui/ui.c tui/ui.h \
	tui/frame/details.c \
	tui/frame/export.c \
	tui/frame/frame.c tui/frame/frame.h \
	tui/frame/item.c tui/frame/item.h \
	tui/frame/notes.c \
	tui/frame/picture.c \
	tui/frame/rows.c \
	tui/frame/screen.c \
	tui/frame/table.c \
	tui/frame/tasks.c \
	tui/frame/timeline.c \
	tui/frame/timeline_draw.c \
	tui/frame/top_bar.c \
	tui/frame/tracks.c tui/frame/tracks.h

libhost_a_SOURCES += \
	src/analysis/histogram.c src/analysis/histogram.h \
	src/analysis/rates.c src/analysis/rates.h

include tui/home/local.mk

libtui_a_SOURCES += \
	tui/diff/changes.c \
	tui/diff/diff.h \
	tui/diff/pages.c \
	tui/diff/parts.h \
	tui/diff/screen.c
