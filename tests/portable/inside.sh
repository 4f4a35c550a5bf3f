# shellcheck shell=bash
# inside.sh ARCHIVE: what run.sh does in the bare system, as a user without rights.
set -euo pipefail
HOME=$(mktemp -d)
trap 'rm -rf "$HOME"' EXIT

give_up() {
    echo "FAILED: $*" >&2
    exit 1
}

for program in cc gcc clang glslangValidator Xvfb passtime; do
    ! command -v "$program" || give_up "the system is not bare: it has $program"
done

folder="$HOME/it's an \$odd: påth #1"
mkdir "$folder" "$HOME/current"
tar --extract --gzip --strip-components=1 -C "$folder" <"$1"
cd "$HOME/current"

# Mesa brings some of the same libraries, which would hide that the archive lacks one.
for file in "$folder"/{bin,libexec/passtime}/*; do
    libraries=$(ldd "$file")
    ! grep -F '=>' <<<"$libraries" | grep -vF "=> $folder/" | grep -Ev '^\slib(c|m|vulkan)\.so' ||
        give_up "${file##*/} needs those libraries of the system"
done
# A package's name starts as its library's does, but for zlib.
for library in "$folder"/lib/passtime/* liblz4; do
    library=${library##*/}
    [[ $library != libz.* ]] || library=zlib
    licence=("$folder/share/doc/passtime/licences/${library:0:6}"*)
    [[ -s ${licence[0]} ]] || give_up "$library has no licence"
done

"$folder/bin/passtime" devices >listed || give_up "devices exited with $?"
grep -q "^local: ready" listed || give_up "devices does not list this machine: $(<listed)"
"$folder/bin/passtime" validate --full || give_up "validate --full exited with $?"
"$folder/bin/passtime" frame --frame 3 --loops 2 -o case.passtime -- \
    "$folder/libexec/passtime/passtime-testapp" semaphore --headless >report
grep -q "Input vertices 18" report || give_up "the test app's counts are wrong: $(<report)"
echo "The portable archive works"
