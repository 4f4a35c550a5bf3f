libreport_a_SOURCES += \
	src/html/chart.c src/html/chart.h \
	src/html/comparison.c \
	src/html/frame.c \
	src/html/frame_chart.c src/html/frame_chart.h \
	src/html/html.h \
	src/html/kinds.h \
	src/html/markup.c src/html/markup.h \
	src/html/profile.c \
	src/html/recording.c \
	src/html/trace_chart.c src/html/trace_chart.h \
	src/html/trend.c

# A page has them as one script, in this order.
page_scripts = src/html/draw.js src/html/timeline.js src/html/page.js
BUILT_SOURCES += src/html/page.css.inc src/html/script.js.inc src/html/script_hash.inc
CLEANFILES += src/html/script.js
EXTRA_DIST += src/html/.eslintrc.yaml src/html/page.css $(page_scripts)

%.css.inc: %.css
	$(embed_bytes)
%.js.inc: %.js
	$(embed_bytes)
src/html/script.js: $(page_scripts)
	$(AM_V_GEN)$(MKDIR_P) $(@D) && cat $^ >$@
# A string for the Content-Security-Policy.
src/html/script_hash.inc: src/html/script.js
	$(AM_V_GEN)sha256sum <$< | cut -c1-64 | tr a-f A-F | basenc --base16 -d | base64 | \
		$(SED) 's/.*/"&"/' >$@
