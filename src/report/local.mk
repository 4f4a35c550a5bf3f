noinst_LIBRARIES += libreport.a
libreport_a_SOURCES = \
	src/report/cells.c src/report/cells.h \
	src/report/csv.c \
	src/report/figure.c src/report/figure.h \
	src/report/formats.h \
	src/report/json.c \
	src/report/report.c src/report/report.h \
	src/report/text.c \
	src/report/wording.c src/report/wording.h
