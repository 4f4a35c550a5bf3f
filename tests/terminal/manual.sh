# Manual start, with keys in the full-screen interface and with lines in a batch.
# shellcheck source=tests/terminal/lib.sh
source "$SOURCE/tests/terminal/lib.sh"
export VK_ICD_FILENAMES=${PASSTIME_TEST_DRIVER:-/usr/share/vulkan/icd.d/lvp_icd.$(uname -m).json}
unset DISPLAY WAYLAND_DISPLAY
cd "$work"

report() { "$passtime" report "$1" --format json | jq -c "$2"; }
is() { [[ $(report "$1" "$2") == "$3" ]] || fail "$1: $2 is $(report "$1" "$2"), not $3"; }

launch 80 24 env -C "$work" "$passtime" frame --manual --loops 2 -o cube.passtime -- vkcube
see '0 captured +frame [0-9]+'
keys c
see '1 captured'
keys Space
see '2 captured'
keys q
see '1 more capture is to come'
see 'Tasks +4/4'
keys q
see 'vkcube.*frame'
see_no 'more capture'
see 'Tasks +4/4'
keys q
see_restored 0
is cube-2.passtime "[.complete, .capture.frame > $(report cube.passtime .capture.frame)]" '[true,true]'

# What was captured before an interruption is saved, and can be measured later.
launch 80 24 env -C "$work" "$passtime" frame --manual --loops 2 -o cut.passtime -- vkcube
see '0 captured'
keys c c
see '2 captured'
keys C-c
see_restored 1
is cut-2.passtime '[.tasks[].state]' '["done","cancelled","cancelled","cancelled"]'
"$passtime" rerun cut-2.passtime >/dev/null 2>&1
is cut-2.passtime .complete true

# Without a capture, nothing is saved.
launch 80 24 env -C "$work" "$passtime" frame --manual -o none.passtime -- vkcube
see '0 captured'
keys q
see_restored 1
[[ ! -e none.passtime ]]

printf '\n\n\n' | "$passtime" frame --manual --loops 2 --format json -- vkcube >three.json 2>/dev/null
[[ $(jq -sc '[(map(.capture.frame) | unique | length), all(.complete)]' three.json) == '[3,true]' ]]
