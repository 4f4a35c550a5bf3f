AC_PREREQ([2.69])
AC_INIT([passtime], [0.1.0])
AC_CONFIG_SRCDIR([src/base/error.h])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([foreign subdir-objects -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_SED
AC_SYS_LARGEFILE
PKG_PROG_PKG_CONFIG

PKG_CHECK_MODULES([MSGPACK], [msgpack-c], [], [PKG_CHECK_MODULES([MSGPACK], [msgpack])])
PKG_CHECK_MODULES([HOST], [ncursesw yaml-0.1 jansson libutf8proc libzstd zlib libpng libsixel])
PKG_CHECK_MODULES([CODECS], [libzstd liblz4 zlib])
PKG_CHECK_MODULES([PROTOBUF], [libprotobuf-c])
PKG_CHECK_MODULES([ADB], [libusb-1.0 libcrypto >= 3])
PKG_CHECK_MODULES([VULKAN], [vulkan >= 1.3.239])
PKG_CHECK_MODULES([XCB], [xcb egl glesv2]) dnl only their headers
PKG_CHECK_MODULES([CMOCKA], [cmocka], [], [AC_MSG_WARN([make check needs cmocka])])

PKG_CHECK_MODULES([UMOCKDEV], [umockdev-1.0], [], [AC_MSG_WARN([the USB test needs umockdev])])
AM_CONDITIONAL([UMOCKDEV], [test -n "$UMOCKDEV_LIBS"])

AC_ARG_ENABLE([portable-agent],
    [AS_HELP_STRING([--disable-portable-agent],
        [link the agent and layer to shared libraries, which each ssh device must then have])])
AS_IF([test "$enable_portable_agent" != no], [
    STATIC=-Wl,-Bstatic DYNAMIC=-Wl,-Bdynamic
    saved_LIBS=$LIBS
    LIBS="-shared -fPIC -Wl,--exclude-libs,ALL $STATIC $MSGPACK_LIBS $CODECS_LIBS $DYNAMIC $LIBS"
    AC_CHECK_FUNC([msgpack_unpacker_next], [],
        [AC_MSG_ERROR([the agent and layer are copied to other machines, so they need static
archives of msgpack-c (position-independent), zstd, lz4 and zlib. Install those, or pass
--disable-portable-agent.])])
    LIBS=$saved_LIBS])
AC_SUBST([STATIC])
AC_SUBST([DYNAMIC])

AC_PATH_PROG([GLSLANG], [glslangValidator])
AS_IF([test -z "$GLSLANG"],
      [AC_MSG_ERROR([glslangValidator is missing; on Debian, install glslang-tools])])

AC_PATH_PROG([PROTOC_C], [protoc-c])
AS_IF([test -z "$PROTOC_C"],
      [AC_MSG_ERROR([protoc-c is missing; on Debian, install protobuf-c-compiler])])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
AS_IF([test "$enable_werror" = yes], [WERROR=-Werror])
AC_SUBST([WERROR])

AC_CONFIG_HEADERS([config.h])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
