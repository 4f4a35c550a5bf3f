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
AC_SEARCH_LIBS([iconv], [iconv])

AC_CHECK_DECL([__ANDROID__], [system=android],
    [AC_CHECK_DECL([__linux__], [system=gnu], [system=other])])

AC_ARG_ENABLE([agent],
    [AS_HELP_STRING([--disable-agent],
        [build only passtime and passtime-adb, which need no Vulkan (the default off Linux)])],
    [], [AS_CASE([$system], [other], [enable_agent=no], [enable_agent=yes])])
AC_ARG_ENABLE([kit],
    [AS_HELP_STRING([--enable-kit],
        [install the agent, layer and sample in LIBEXECDIR/passtime/SYSTEM, from where a passtime
         copies them to such devices (the default with --host)])],
    [], [AS_CASE([$enable_agent,$host_alias], [yes,?*], [enable_kit=yes], [enable_kit=no])])
AC_ARG_ENABLE([host],
    [AS_HELP_STRING([--disable-host],
        [build only the agent, layer and sample (the default for a kit)])],
    [], [AS_CASE([$enable_kit], [yes], [enable_host=no], [enable_host=yes])])
AS_CASE([$system,$enable_host,$enable_agent,$enable_kit],
    [*,no,no,*], [AC_MSG_ERROR([--disable-host with --disable-agent leaves nothing to build])],
    [other,*,yes,*], [AC_MSG_ERROR([the agent runs only on Linux; pass --disable-agent])],
    [*,yes,*,yes], [AC_MSG_ERROR([a kit holds only the agent; to build the host, pass --disable-kit])],
    [android,*,no], [AC_MSG_ERROR([for Android, only a kit can be built])])

AM_CONDITIONAL([HOST], [test "$enable_host" = yes])
AM_CONDITIONAL([LAYER], [test "$enable_agent" = yes])
AM_CONDITIONAL([AGENT], [test "$enable_agent,$system" = yes,gnu])
AM_CONDITIONAL([WHOLE], [test "$enable_host,$enable_agent" = yes,yes])
AM_CONDITIONAL([KIT], [test "$enable_kit" = yes])
AM_CONDITIONAL([CROSS], [test "$cross_compiling" = yes])
AM_CONDITIONAL([ANDROID], [test "$system" = android])

dnl A kit's folder is one of those in src/base/targets.h.
AS_IF([test "$enable_kit" = yes], [
    kit=$($CC -dumpmachine | $SED 's/-.*//')-linux-$system
    AS_IF([grep "\"$kit\"" "$srcdir/src/base/targets.h" >/dev/null], [],
        [AC_MSG_ERROR([passtime looks for no kit named $kit. Pass --disable-kit, and install the
build on the device itself.])])
    agentexecdir='$(pkglibexecdir)'/$kit layerexecdir=$agentexecdir],
    [agentexecdir='$(bindir)' layerexecdir='$(pkglibexecdir)'])
AC_SUBST([agentexecdir])
AC_SUBST([layerexecdir])

PKG_CHECK_MODULES([MSGPACK], [msgpack-c], [], [PKG_CHECK_MODULES([MSGPACK], [msgpack])])
AS_IF([test "$system" != android], [
    PKG_CHECK_MODULES([CODECS], [libzstd liblz4 zlib])
    PKG_CHECK_MODULES([CMOCKA], [cmocka], [], [AC_MSG_WARN([make check needs cmocka])])])

AS_IF([test "$enable_host" = yes], [
    PKG_CHECK_MODULES([HOST], [ncursesw yaml-0.1 jansson libutf8proc libzstd zlib libpng libsixel])
    PKG_CHECK_MODULES([PROTOBUF], [libprotobuf-c])
    PKG_CHECK_MODULES([ADB], [libusb-1.0 libcrypto >= 3])
    AC_PATH_PROG([PROTOC_C], [protoc-c])
    AS_IF([test -z "$PROTOC_C"],
          [AC_MSG_ERROR([protoc-c is missing; on Debian, install protobuf-c-compiler])])])

AS_IF([test "$enable_host,$enable_agent" = yes,yes], [
    PKG_CHECK_MODULES([UMOCKDEV], [umockdev-1.0], [], [AC_MSG_WARN([the USB test needs umockdev])])])
AM_CONDITIONAL([UMOCKDEV], [test -n "$UMOCKDEV_LIBS"])

AC_ARG_VAR([VULKAN_REGISTRY], [the path of vk.xml, from which much of the layer is generated])
AC_ARG_ENABLE([portable-agent],
    [AS_HELP_STRING([--disable-portable-agent],
        [link the agent and layer to shared libraries, which each ssh device must then have])])
AS_IF([test "$enable_agent" = yes], [
    AS_IF([test "$system" = android], [
        AC_COMPILE_IFELSE([AC_LANG_PROGRAM([[#include <vulkan/vk_layer.h>]],
                [[_Static_assert(VK_HEADER_VERSION_COMPLETE >= VK_MAKE_API_VERSION(0, 1, 3, 239), "");]])],
            [], [AC_MSG_ERROR([Vulkan's headers are missing, or older than 1.3.239; use a newer NDK,
or name newer headers in CPPFLAGS])])
        VULKAN_LIBS=-lvulkan], [
        PKG_CHECK_MODULES([VULKAN], [vulkan >= 1.3.239])
        AC_CHECK_HEADER([elfutils/libdwfl.h], [],
            [AC_MSG_ERROR([the headers of elfutils are missing; on Debian, install libdw-dev])])
        PKG_CHECK_MODULES([XCB], [xcb egl glesv2])]) dnl only their headers

    AC_PATH_PROG([PYTHON3], [python3])
    AS_IF([test -z "$PYTHON3" || ! "$PYTHON3" -c 'import sys; sys.exit(sys.version_info < (3, 10))'],
          [AC_MSG_ERROR([Python 3.10 or later is missing; on Debian, install python3])])
    AS_IF([test -z "$VULKAN_REGISTRY"], [
        header=$(echo '#include <vulkan/vulkan_core.h>' | $CC $VULKAN_CFLAGS $CPPFLAGS -E - |
            $SED -n 's|^# 1 "\(.*\)/include/vulkan/vulkan_core.h".*|\1|p')
        VULKAN_REGISTRY=$header/share/vulkan/registry/vk.xml
        AS_IF([test ! -e "$VULKAN_REGISTRY"], [VULKAN_REGISTRY=/usr/share/vulkan/registry/vk.xml])])
    AS_IF([test ! -e "$VULKAN_REGISTRY"],
          [AC_MSG_ERROR([$VULKAN_REGISTRY is missing; name Vulkan's vk.xml in VULKAN_REGISTRY])])

    AC_PATH_PROG([GLSLANG], [glslangValidator])
    AS_IF([test -z "$GLSLANG"],
          [AC_MSG_ERROR([glslangValidator is missing; on Debian, install glslang-tools])])

    AS_IF([test "$enable_portable_agent" != no], [
        STATIC=-Wl,-Bstatic DYNAMIC=-Wl,-Bdynamic
        saved_LIBS=$LIBS
        LIBS="-shared -fPIC -Wl,--exclude-libs,ALL $STATIC $MSGPACK_LIBS $CODECS_LIBS $DYNAMIC $LIBS"
        AC_CHECK_FUNC([msgpack_unpacker_next], [],
            [AC_MSG_ERROR([the agent and layer are copied to other machines, so they need static
archives of msgpack-c (position-independent), zstd, lz4 and zlib. Install those, or pass
--disable-portable-agent.])])
        LIBS=$saved_LIBS])])
AC_SUBST([STATIC])
AC_SUBST([DYNAMIC])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
AS_IF([test "$enable_werror" = yes], [WARNINGS=-Werror])
dnl Unlike gcc, clang warns of fields left at zero inside a designated initialiser.
AC_CHECK_DECL([__clang__], [WARNINGS="$WARNINGS -Wno-missing-field-initializers"])
AC_SUBST([WARNINGS])

AC_CONFIG_HEADERS([config.h])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
