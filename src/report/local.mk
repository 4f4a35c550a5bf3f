noinst_LIBRARIES += libreport.a
libreport_a_SOURCES = \
	src/report/cells.c src/report/cells.h \
	src/report/csv.c \
	src/report/exports.h src/report/frame_trace.c src/report/picture.c \
	src/report/figure.c src/report/figure.h \
	src/report/formats.h \
	src/report/json.c \
	src/report/report.c src/report/report.h \
	src/report/text.c \
	src/report/trace.c src/report/trace.h \
	src/report/wording.c src/report/wording.h \
	src/session/export.c src/session/export.h

export_tests = tests/e2e/export.sh tests/e2e/renderdoc.sh tests/terminal/export.sh
TESTS += $(export_tests)
EXTRA_DIST += $(export_tests) docs/export.md tests/support/count_draws.py tests/support/read_export.py

libreport_a_SOURCES += \
	src/report/diff.h src/report/diff_json.c src/report/diff_text.c src/report/diff_wording.c
