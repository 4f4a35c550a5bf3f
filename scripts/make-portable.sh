#!/usr/bin/env bash
# make-portable.sh NAME: run by `make portable` in the build folder. It packs the programs, and the
# libraries of passtime other than glibc's, into NAME.tar.gz. Their licences come from dpkg.
set -euo pipefail
export LC_ALL=C
name=$1
source=$(dirname "$0")/..
most_bytes=20000000
of_system='^(ld-linux.*|lib(c|m|dl|rt|pthread|vulkan))\.so'

draft=$(mktemp -d)
trap 'rm -rf "$draft"' EXIT
top=$draft/$name
doc=$top/share/doc/passtime

give_up() {
    echo "make portable: $*" >&2
    exit 1
}

# Those that the system does not provide.
needed_by() {
    readelf --dynamic "$1" | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p' | { grep -Ev "$of_system" || true; }
}

# add_licence LIBRARY: its package's, and the common texts that this refers to.
add_licence() {
    local file owner package text
    file=$(realpath "$1")
    owner=$(dpkg-query --search "$file" 2>/dev/null || dpkg-query --search "${file#/usr}") ||
        give_up "the licence of $1 is unknown, since it is from no Debian package"
    package=${owner%%:*}
    install -Dm644 "/usr/share/doc/$package/copyright" "$doc/licences/$package"
    for text in /usr/share/common-licenses/*; do
        ! grep -qF "$text" "$doc/licences/$package" || install -m644 "$text" "$doc/licences"
    done
}

# The agent and the layer are copied to other machines, where lib/ would be missing.
for file in passtime-agent passtime-sample libVkLayer_passtime.so tests/bin/passtime-testapp; do
    [[ -z $(needed_by "$file") ]] ||
        give_up "$file needs $(needed_by "$file" | xargs); configure without --disable-portable-agent"
done
install -Ds -t "$top/bin" portable/passtime passtime-agent passtime-sample
install -Ds -t "$top/libexec/passtime" libVkLayer_passtime.so tests/bin/passtime-testapp

libraries=$(ldd portable/passtime)
while read -r library arrow path _; do
    [[ $arrow == "=>" && ! $library =~ $of_system ]] || continue
    install -Dm644 "$path" "$top/lib/passtime/$library"
    add_licence "$path"
done <<<"$libraries"
# The agent has this one linked in. Its other libraries are passtime's too.
add_licence "$(${CC:-cc} -print-file-name=liblz4.a)"

install -m644 -t "$doc" "$source"/{README.md,CHANGELOG.md,LICENSE}
install -Dm644 -t "$doc/docs" "$source"/docs/*.{md,png}
install -Dm644 -t "$doc/config" "$source"/config/*.yaml

chmod -R u=rwX,go=rX "$top"
tar --create --gzip --sort=name --owner=0 --group=0 --numeric-owner -f "$draft/archive" -C "$draft" "$name"
bytes=$(stat --format=%s "$draft/archive")
((bytes < most_bytes)) || give_up "the archive would have $bytes bytes, and the limit is $most_bytes"
mv "$draft/archive" "$name.tar.gz"
echo "Wrote $PWD/$name.tar.gz, $((bytes / 1000)) kB"
