check_PROGRAMS += tests/bin/make-recording
tests_bin_make_recording_SOURCES = tests/browser/make_recording.c
tests_bin_make_recording_LDADD = $(LINK_HOST)

TESTS += tests/browser/pages.py
EXTRA_DIST += tests/browser/chromium.py tests/browser/pages.py
