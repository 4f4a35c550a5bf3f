#!/usr/bin/env bash
# run.sh address,undefined [TEST...] or run.sh thread TEST...: builds with those sanitizers
# in a folder of its own, and runs the tests, by default all. With --build for a test, it runs none.
set -euo pipefail
cd "$(dirname "$0")/../.."
export PASSTIME_SANITIZER=$1
shift

top=$PWD build=$PWD/build-${PASSTIME_SANITIZER%,*}
# gcc's UBSan ignores log_path beside ASan, and clang 14's shared TSan crashes.
if [[ $PASSTIME_SANITIZER == thread ]]; then
    cc=gcc runtime=$(realpath "$(gcc -print-file-name=libtsan.so)") linking=""
    only=("check_PROGRAMS=tests/bin/passtime-testapp tests/bin/passtime-cases")
else
    cc=clang runtime=$(clang -print-runtime-dir)/libclang_rt.asan-$(uname -m).so
    linking="-shared-libsan -Wl,-rpath,${runtime%/*}" only=()
fi
flags="-w -g1 -O1 -fno-omit-frame-pointer -fsanitize=$PASSTIME_SANITIZER -fno-sanitize-recover=undefined"
[[ -e configure ]] || autoreconf --install 2>/dev/null
rm -rf "$build/reports"
mkdir -p "$build/reports"
chmod 1777 "$build/reports"
cd "$build"

# shellcheck disable=SC2086
$cc $flags -D_GNU_SOURCE -DREPORTS="\"$build/reports\"" -DRUNTIME="\"$runtime\"" -fPIC \
    -c "$top/tests/sanitizers/options.c"
"$top/configure" --quiet --disable-portable-agent CC=$cc CFLAGS="$flags" \
    LDFLAGS="$linking" LIBS="$build/options.o"
# Make does not know that each program holds that object.
find . -type f -perm -u+x ! -name config.status ! -newer "$top/tests/sanitizers/options.c" -delete
make --silent -j"$(nproc)" test-programs "${only[@]}" V=0 >/dev/null
[[ ${1:-} != --build ]] || exit 0

export TSAN_OPTIONS="log_path=$build/reports/report:log_exe_name=1:report_thread_leaks=0"
TSAN_OPTIONS+=":suppressions=$top/tests/sanitizers/not_ours.txt"
watched="bash $top/tests/sanitizers/watched.sh"
check() {
    make --silent check VERBOSE=1 LOG_COMPILER="$watched" SH_LOG_COMPILER="$watched bash" \
        "${only[@]}" "$@"
}
check TESTS=tests/sanitizers/loaded.sh
check ${1:+"TESTS=$*"}
