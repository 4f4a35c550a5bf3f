TEST_EXTENSIONS = .sh
SH_LOG_COMPILER = bash
AM_TESTS_ENVIRONMENT = export BUILD='$(abs_builddir)' SOURCE='$(abs_srcdir)';
