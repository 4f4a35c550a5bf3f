# A folder uses only those before it: common, frame, diff, trend, live, system, home.
noinst_LIBRARIES += libtui.a
libtui_a_SOURCES = \
	tui/common/axis.c tui/common/axis.h \
	tui/common/axis_draw.c \
	tui/common/draw.c tui/common/draw.h \
	tui/common/edit.c tui/common/edit.h \
	tui/common/editor.c tui/common/editor.h \
	tui/common/file_name.c tui/common/file_name.h \
	tui/common/footer.c \
	tui/common/graphics.c tui/common/graphics.h \
	tui/common/help.c \
	tui/common/image.c tui/common/image.h \
	tui/common/input.c tui/common/input.h \
	tui/common/hitch_page.c tui/common/hitch_page.h \
	tui/common/page.c tui/common/page.h \
	tui/common/preview.c tui/common/preview.h \
	tui/common/run_on.c tui/common/run_on.h \
	tui/common/split.c tui/common/split.h \
	tui/common/terminal.c tui/common/terminal.h \
	tui/common/text_window.c \
	tui/common/theme.c tui/common/theme.h \
	tui/common/tracks.c tui/common/tracks.h \
	tui/common/ui.c tui/common/ui.h \
	tui/frame/details.c \
	tui/frame/draws.c tui/frame/draws.h \
	tui/frame/export.c \
	tui/frame/flow.c \
	tui/frame/frame.c tui/frame/frame.h \
	tui/frame/manual_start.c tui/frame/manual_start.h \
	tui/frame/notes.c \
	tui/frame/picture.c \
	tui/frame/picture_choice.c tui/frame/picture_choice.h \
	tui/frame/relaunch.c \
	tui/frame/rename.c \
	tui/frame/requests.c \
	tui/frame/rows.c \
	tui/frame/screen.c \
	tui/frame/shader_pages.c \
	tui/frame/shader_requests.c \
	tui/frame/shader_verdict.c \
	tui/frame/shaders.c tui/frame/shaders.h \
	tui/frame/table.c \
	tui/frame/tasks.c \
	tui/frame/thumbnail.c \
	tui/frame/timeline.c tui/frame/timeline.h \
	tui/frame/timeline_draw.c \
	tui/frame/top_bar.c \
	tui/diff/diff.h \
	tui/diff/internal.h \
	tui/diff/pages.c \
	tui/diff/pictures.c \
	tui/diff/screen.c \
	tui/diff/table.c \
	tui/trend/screen.c \
	tui/trend/trend.h \
	tui/live/bars.c \
	tui/live/graph.c \
	tui/live/live.h \
	tui/live/panels.c \
	tui/live/screen.c \
	tui/live/time_axis.c \
	tui/system/choose.c \
	tui/system/details.c \
	tui/system/draw.c \
	tui/system/progress.c \
	tui/system/rows.c \
	tui/system/screen.c \
	tui/system/screens.h \
	tui/system/system.h \
	tui/home/devices.c \
	tui/home/files.c \
	tui/home/form.c tui/home/form.h \
	tui/home/form_fields.c tui/home/form_fields.h \
	tui/home/home.c tui/home/home.h \
	tui/home/kinds.c tui/home/kinds.h \
	tui/home/launch.c \
	tui/home/list.c tui/home/list.h \
	tui/home/marks.c \
	tui/home/picker.c \
	tui/home/profile_info.c tui/home/profile_info.h \
	tui/home/profile_list.c tui/home/profile_list.h \
	tui/home/profiles.c \
	tui/home/retry.c \
	tui/home/screen.c \
	tui/tui.c tui/tui.h
