EXTRA_DIST += man/passtime.1.in
dist_man_MANS =

if HOST
manualdir = $(docdir)/manual
manual_DATA = $(wildcard $(srcdir)/docs/*.md $(srcdir)/docs/*.png)

# The page comes from running passtime, so a cross-build has none.
if !CROSS
man_MANS = man/passtime.1
dist_man_MANS += man/passtime-adb.1
CLEANFILES += man/passtime.1
man/passtime.1: man/passtime.1.in passtime$(EXEEXT) Makefile
	$(AM_V_GEN)$(MKDIR_P) $(@D) && ./passtime --man >$@.commands && \
		$(SED) -e '/^@COMMANDS[@]/{r $@.commands' -e 'd;}' -e 's|@VERSION[@]|$(VERSION)|' \
			-e 's|@docdir[@]|$(docdir)|' $< >$@ && rm $@.commands
endif
endif

if !KIT
if AGENT
dist_man_MANS += man/passtime-agent.1 man/passtime-sample.1
endif
endif
