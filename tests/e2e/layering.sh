# No files call each other in a circle, a folder uses only those above it in the table of
# docs/architecture.md, and a tag that a header declares has one meaning.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
[[ -z ${PASSTIME_SANITIZER:-} ]] || exit 77 # it runs none of the code
roots=(agent src tui)

# Each line is a file, and one whose symbols it uses. Generated code belongs to core/ or log/.
list_calls() (
    cd "$BUILD" || exit
    find "${roots[@]}" -name '*.o' | while read -r object; do
        file=${object%/*}/$(basename "${object##*_a-}" .o).c
        # A build folder keeps the objects of files that were removed.
        [[ -e $SOURCE/$file || -e $file ]] && nm -g "$object" | sed "s,^,$file ,"
    done | awk '
        $(NF - 1) == "U" { wanted[$1 " " $NF] }
        $(NF - 1) != "U" { homes[$NF] = homes[$NF] " " $1 }
        END {
            for (pair in wanted) {
                split(pair, part)
                count = split(homes[part[2]], home)
                # The host and the agent are never linked together, so they may share a name.
                for (i = 1; i <= count; i++)
                    if (count == 1 || (part[1] ~ /^agent/) == (home[i] ~ /^agent/)) print part[1], home[i]
            }
        }'
)

# The same for #include, which shows the types, macros and inline functions that symbols cannot.
list_includes() (
    cd "$SOURCE" || exit
    grep -r --include='*.[ch]' '^#include "[a-z]*/.*\.h"' "${roots[@]}" |
        sed -E 's,:#include "(agent|tui|shaders)/, \1/,; s,:#include ", src/,; s,".*,,'
)

place_generated() {
    sed -E 's,generated/(commands|copies),core/generated-\1,g; s,generated/,log/generated-,g' | sort -u
}

# Prints the uses that the table forbids. A file belongs to the longest folder that it is in.
against_order() {
    awk -F '[` ]' '
        function rank(file) {
            while (sub("[^/]+/?$", "", file) && !(file in row)) continue
            return row[file]
        }
        NR == FNR { if (/^\| `(agent|src|tui)\//) row[$3] = ++rows; next }
        rank($2) > rank($1) || !rank($1) { print; next }
        $1 ~ /^agent/ && $2 ~ /^(src|tui)/ && rank($2) > row["src/android/"]
    ' "$SOURCE/docs/architecture.md" "$@"
}

# Prints each tag that a header defines, and another file or line too.
repeated_tags() {
    grep -rnoE --include='*.[ch]' '\b(struct|union|enum) \w+ \{' "$@" | awk '
        { places[$2] = places[$2] " " $1; count[$2]++ }
        END { for (tag in count) if (count[tag] > 1 && places[tag] ~ /\.h:/) print tag places[tag] }'
}

has_no_circle() { tsort "$@" >/dev/null; }
prints_nothing() { ! "$@" | grep .; }
finds() { ! "$@" >/dev/null 2>&1; }

list_calls | place_generated >calls
list_includes | place_generated >includes
for root in "${roots[@]}"; do
    check "the objects of $root/ were read" grep -q "^$root/.* src/base/error.c$" calls
done
check "the headers were read" grep -qx 'src/wire/schema.h src/base/vec.h' includes

check "no files call each other in a circle" has_no_circle calls
check "no headers include each other in a circle" has_no_circle includes
check "calls follow the order of folders" prints_nothing against_order calls
check "includes follow the order of folders" prints_nothing against_order includes
check "each tag has one meaning" prints_nothing repeated_tags "${roots[@]/#/$SOURCE/}"

check "a planted circle is found" finds has_no_circle \
    <(grep '^agent/' calls && echo agent/hold/hold.c agent/main.c)
check "a planted use of a later folder is found" \
    finds prints_nothing against_order <(echo src/base/file.c src/wire/rpc.c)
check "a planted use of the host by the agent is found" \
    finds prints_nothing against_order <(echo agent/hold/hold.c src/store/file.c)
echo 'struct pt_error {' >planted.c
check "a planted second meaning is found" \
    finds prints_nothing repeated_tags "$SOURCE/src/base" planted.c
