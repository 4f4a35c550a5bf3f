noinst_LIBRARIES += libbase.a
libbase_a_SOURCES = \
	src/base/error.c src/base/error.h \
	src/base/vec.c src/base/vec.h
