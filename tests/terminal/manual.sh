# Manual start, with keys in the full-screen interface and with lines in a batch.
# shellcheck source=tests/terminal/lib.sh
source "$SOURCE/tests/terminal/lib.sh"
cd "$work"

report() { "$passtime" report "$1" --format json | jq -c "$2"; }
is() { [[ $(report "$1" "$2") == "$3" ]] || fail "$1: $2 is $(report "$1" "$2"), not $3"; }

launch 80 24 env -C "$work" "$passtime" frame --manual --loops 2 -o cube.passtime -- vkcube
see '0 taken +frame [0-9]+'
keys c
see '1 taken'
keys Space
see '2 taken'
keys q
see '1 more profile is to come'
see 'Tasks +4/4'
keys q
see 'vkcube.*frame'
see_no 'more profile'
see 'Tasks +4/4'
keys q
see_restored 0
is cube-2.passtime "[.complete, .frame.number > $(report cube.passtime .frame.number)]" '[true,true]'

# What was measured before an interruption is saved.
launch 80 24 env -C "$work" "$passtime" frame --manual --loops 2 -o cut.passtime -- vkcube
see '0 taken'
keys c c
see '2 taken +frame [0-9]+'
keys C-c
see_restored 0
is cut-2.passtime .complete true

# And so is a frame whose measuring it cuts short.
launch 80 24 env -C "$work" "$passtime" frame --manual --loops 10000 -o short.passtime -- vkcube
see '0 taken'
keys c
see '1 taken +measuring'
keys C-c
see_restored 1
is short.passtime '[.tasks[0, 2].state]' '["done","cancelled"]'

# Without a capture, nothing is saved.
launch 80 24 env -C "$work" "$passtime" frame --manual -o none.passtime -- vkcube
see '0 taken'
keys q
see_restored 1
[[ ! -e none.passtime ]]

# An app whose contents cannot all be saved runs on only after a yes.
unsaved=(frame --manual --no-capture --loops 2 -o unsaved.passtime --force --
    "$BUILD/tests/bin/passtime-testapp" unsaved --headless)
launch 80 24 env -C "$work" "$passtime" "${unsaved[@]}"
see '0 taken'
keys c && see 'Let the app continue anyway'
keys c && see 'Let the app continue anyway'
keys y && see '1 taken +frame [0-9]+'
keys c && see 'Let the app continue anyway'
keys Escape && see '1 more profile is to come' && see 'Some images or buffers could not be saved'
keys q && see_no 'more profile' && see 'Tasks +4/4'
keys q && see_restored 0

rm unsaved*.passtime
launch 80 24 env -C "$work" "$passtime" "${unsaved[0]}" --batch "${unsaved[@]:1}"
see 'Enter takes'
keys Enter && see 'y, or n to stop it'
keys y Enter && see '1 taken: frame'
keys Enter && eventually test -e unsaved-2.passtime
keys C-d && see_restored 0

printf '\n\n\n' | "$passtime" frame --manual --loops 2 --format json -- vkcube >three.json 2>/dev/null
[[ $(jq -sc '[(map(.frame.number) | unique | length), all(.complete)]' three.json) == '[3,true]' ]]
