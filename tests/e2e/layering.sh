# No files of the layer call each other in a circle, and a folder uses only those before it.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"
folders=(core objects log measure frame live)

# Each line is a file, and one whose symbols it uses. Generated code belongs to core/ or log/.
(cd "$BUILD/agent/layer" && nm -A -g ./*/*.o) | awk '
    { file = substr($1, 3); sub(/\.o:.*/, "", file) }
    $(NF - 1) == "U" { wanted[file " " $NF] }
    $(NF - 1) != "U" { home[$NF] = file }
    END { for (pair in wanted) { split(pair, part); if (part[2] in home) print part[1], home[part[2]] } }' |
    sed -E 's,generated/(commands|copies),core/generated-\1,g; s,generated/,log/generated-,g' |
    sort -u >uses
check "the objects were read" grep -q '^frame/holder frame/pending$' uses
check "there is no circle" tsort uses >/dev/null
for i in "${!folders[@]}"; do
    for later in "${folders[@]:i+1}"; do
        check "${folders[i]}/ does not use $later/" test -z "$(grep "^${folders[i]}/.* $later/" uses)"
    done
done
