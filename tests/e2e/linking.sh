# What is copied to other machines needs only libc, and no newer one than the docs promise.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"

# As docs/architecture.md has it.
folders=(base wire model analysis store config report android import device tasks tui cli)
while ((${#folders[@]} > 1)); do
    path=$SOURCE/src/${folders[0]}
    [[ -d $path ]] || path=$SOURCE/${folders[0]}
    [[ -d $path ]] || fail "there is no folder ${folders[0]}"
    folders=("${folders[@]:1}")
    check "${path##*/} includes no later folder" \
        test -z "$(grep -rE "^#include \"($(IFS='|' && echo "${folders[*]}"))/" "$path")"
done

grep -q '^STATIC = -' "$BUILD/Makefile" || exit 77

# From glibc 2.38 on, the headers turn strtol and sscanf into new symbols.
promised=2.34
! sort -CV <<<"glibc 2.38"$'\n'"$(getconf GNU_LIBC_VERSION)" || promised=2.38

# needs FILE LIBRARIES
needs() {
    local libraries newest
    libraries=$(readelf -d "$BUILD/$1" | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p' |
        grep -v '^ld-linux' | sort | xargs)
    check "$1 needs $2, and has $libraries" test "$libraries" = "$2"
    newest=$(readelf -V "$BUILD/$1" | grep -o 'GLIBC_[0-9.]*' | sort -V | tail -n 1)
    check "$1 runs on glibc $promised, and asks for $newest" \
        sort -CV <<<"GLIBC_2"$'\n'"$newest"$'\n'"GLIBC_$promised"
}

needs passtime-agent libc.so.6
needs libVkLayer_passtime.so libc.so.6
needs passtime-sample "libc.so.6 libvulkan.so.1"
