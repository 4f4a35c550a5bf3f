check_LIBRARIES += libfixture.a
libfixture_a_SOURCES = tests/terminal/fixture.c tests/terminal/fixture.h

check_PROGRAMS += tests/bin/make-profile
tests_bin_make_profile_SOURCES = tests/terminal/make_profile.c
tests_bin_make_profile_LDADD = libfixture.a $(LINK_HOST)
