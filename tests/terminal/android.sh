# shellcheck shell=bash
# A made-up phone in the full-screen interface: plugging, its apps, a manual capture, and its panel.
# shellcheck source=tests/support/namespace.sh
source "$SOURCE/tests/support/namespace.sh"
# shellcheck source=tests/terminal/lib.sh
source "$SOURCE/tests/terminal/lib.sh"
# shellcheck source=tests/support/adbd.sh
source "$SOURCE/tests/support/adbd.sh"
# shellcheck source=tests/android/frames.sh
source "$SOURCE/tests/android/frames.sh"
cd "$work"
Xvfb -displayfd 3 -nolisten tcp -noreset 3>display >/dev/null 2>&1 &
display_pid=$!
trap 'end_view; stop_adb_server; stop_adbd; kill $display_pid; clean_up' EXIT
eventually test -s display
make_profiling_phone
passtime=$work/kit/passtime
start_adbd "DISPLAY=:$(<display)"
start_adb_server
mkdir -p config/passtime
echo "presets: {quick: {command: com.example.cube, loops: 2, manual: true}}" >config/passtime/config.yaml

home 100 30
see_no adb:
adb connect "${device#adb:}" >/dev/null
see '5601 +attached'
keys n Up Up Right Down Down Enter
see 'com.example.cube/.Main +debuggable'
see_no 'bundled sample +built'
keys -l store
see 'Live bars and system profiles only: it is not debuggable'
retype quick
see 'quick +preset'
keys Enter
see 'Application +com.example.cube'
needs_captures
keys Enter
see '0 taken'
keys c
see '1 taken'
keys q
patience=90 see 'Tasks +4/4'
keys i
see 'Model +Made Up 7'
see 'Serial +127.0.0.1:5601'
see 'Status +connected'
adb disconnect >/dev/null
see 'Status +lost'
keys Escape
see_no 'Status +lost'
keys q
see '5601 +unplugged'
