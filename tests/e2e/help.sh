# Each command's --help, the man page and completion agree with the options that it takes.
# shellcheck source=tests/e2e/lib.sh
source "$SOURCE/tests/e2e/lib.sh"

# offered WORD...: the words that could finish the last one.
offered() { passtime --complete "$@" | sed 1d | cut -f1; }
kind() { passtime --complete "$@" | sed -n 1p; }
same() { check "$1" diff <(sort -u <<<"$2") <(sort -u <<<"$3"); }
offers() { same "${*:2} offers $1" "${1// /$'\n'}" "$(offered "${@:2}")"; }
leaves() { check "${*:2} leaves $1 to the shell" test "$(kind "${@:2}")" = "$1"; }
options_in() { sed -nE 's/^ +(-[a-z], )?(--[a-z-]+).*/\2/p'; }

run 0 --version
check "--version" grep -qxE 'passtime [0-9]+\.[0-9]+\.[0-9]+' out
run 0 --help
commands=$(offered '')
same "every command is in --help" "$commands" "$(sed -nE 's/^  ([a-z]+) .*/\1/p' out)"

check "the man page is valid" test -z "$(groff -man -ww -z "$BUILD/man/passtime.1" 2>&1)"
groff -man -Tascii -P-cbou -rLL=200n "$BUILD/man/passtime.1" >page
for command in $commands; do
    run 0 "$command" --help
    taken=$(offered "$command" --) # from the table that getopt_long gets
    same "$command: --help has a row for each option" "$taken" "$(options_in <out)"
    check "$command: each has a meaning" \
        test -z "$(passtime --complete "$command" -- | grep $'\t$')"
    same "$command: so has the man page" "$taken" "$(awk -v head="   passtime $command" '
        /^ ? ? ?[^ ]/ { inside = $0 == head || $0 == "OPTIONS" } inside' page | options_in)"
    check "$command: has an example" grep -q "^  passtime $command" out
    sed -n '/^  passtime /{s/|.*//; s/passtime//; p}' out >>examples
done

# Alone, passtime reaches no device, so an example that it accepts ends at once.
install -D "$BUILD/passtime" alone/bin/passtime
echo 'tools: {ssh: /bin/false}' >alone/config.yaml
accepts() {
    local status=0
    alone/bin/passtime --config alone/config.yaml "$@" >out 2>err </dev/null || status=$?
    ((status < 2)) || grep -q "needs the full-screen view" err
}
while read -r line; do
    mapfile -t example < <(xargs printf '%s\n' <<<"$line")
    check "passtime ${example[*]}" accepts "${example[@]}"
done <examples

cat >own.yaml <<'END'
devices: {bench: ssh:lab}
presets: {harbour: {command: vkcube}}
END
offers "local ssh: adb:" frame -d ''
offers "local bench ssh: adb:" --config own.yaml export x.passtime --device ''
offers "harbour" live --config=own.yaml --preset=h
offers "text json markdown html" diff --format ''
offers "text json" devices --format ''
offers "renderdoc perfetto png gfxr html" export --to ''
offers "zink angle" frame --gl ''
offers "list pin unpin clear" captures -d local ''
leaves files frame --capture ''
leaves nothing live --capture ''
leaves folders shaders -o ''
leaves hosts frame -d ssh:
leaves profiles captures pin ''
leaves "app 4" frame --frame 3 -- ''
leaves "app 2" frame --isolate game --gl ''
leaves nothing frame --sample -- ''

# Where options may follow operands, --config must still find its file.
run 1 captures pin --config missing.yaml -d local x
says "missing.yaml"
