noinst_LIBRARIES += libtui.a
libtui_a_SOURCES = \
	tui/axis.c tui/axis.h \
	tui/axis_draw.c \
	tui/draw.c tui/draw.h \
	tui/edit.c tui/edit.h \
	tui/footer.c \
	tui/graphics.c tui/graphics.h \
	tui/image.c tui/image.h \
	tui/input.c tui/input.h \
	tui/kinds.c tui/kinds.h \
	tui/manual.c tui/manual.h \
	tui/page.c tui/page.h \
	tui/reader.c \
	tui/run_on.c tui/run_on.h \
	tui/terminal.c tui/terminal.h \
	tui/theme.c tui/theme.h \
	tui/tui.c tui/tui.h \
	tui/ui.c tui/ui.h \
	tui/diff/changes.c \
	tui/diff/diff.h \
	tui/diff/pages.c \
	tui/diff/internal.h \
	tui/diff/screen.c \
	tui/frame/details.c \
	tui/frame/export.c \
	tui/frame/frame.c tui/frame/frame.h \
	tui/frame/item.c tui/frame/item.h \
	tui/frame/notes.c \
	tui/frame/picture.c \
	tui/frame/relaunch.c \
	tui/frame/requests.c \
	tui/frame/rows.c \
	tui/frame/screen.c \
	tui/frame/table.c \
	tui/frame/tasks.c \
	tui/frame/timeline.c \
	tui/frame/timeline_draw.c \
	tui/frame/top_bar.c \
	tui/frame/tracks.c tui/frame/tracks.h \
	tui/home/devices.c \
	tui/home/profile_info.c tui/home/profile_info.h \
	tui/home/form_fields.c tui/home/form_fields.h \
	tui/home/files.c \
	tui/home/form.c tui/home/form.h \
	tui/home/home.c tui/home/home.h \
	tui/home/launch.c \
	tui/home/list.c tui/home/list.h \
	tui/home/picker.c \
	tui/home/profiles.c \
	tui/home/screen.c \
	tui/home/profile_list.c tui/home/profile_list.h \
	tui/live/bars.c \
	tui/live/graph.c \
	tui/live/live.h \
	tui/live/panels.c \
	tui/live/screen.c \
	tui/system/choose.c \
	tui/system/details.c \
	tui/system/draw.c \
	tui/system/progress.c \
	tui/system/rows.c \
	tui/system/screen.c \
	tui/system/screens.h \
	tui/system/system.h
