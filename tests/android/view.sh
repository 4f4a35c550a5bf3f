# The views of a made-up phone's live and system profiles, through a real adbd.
# shellcheck disable=SC2119
# shellcheck source=tests/support/namespace.sh
source "$SOURCE/tests/support/namespace.sh"
# shellcheck source=tests/terminal/lib.sh
source "$SOURCE/tests/terminal/lib.sh"
# shellcheck source=tests/support/adbd.sh
source "$SOURCE/tests/support/adbd.sh"
# shellcheck source=tests/android/recording.sh
source "$SOURCE/tests/android/recording.sh"
trap 'close_apps; stop_adbd; clean_up' EXIT
cd "$work"
make_recording_phone
start_adbd

open_app $app
echo 0 >"$phone/dialog"
launch 100 30 "$passtime" live -d "$device"
see 'com.example.app/.Main'
see 'com.example.app/.Dialog'
see '8.33 ms'
see 'Frames +[0-9]+ +199'
see 'lost.*at least 131'
see 'GPU span +700 µs'
keys s s
see 'xxxx'
see 'delay.*input.*animation.*layout'
see_no 'bound|Costliest'
echo 8 >"$phone/dialog"
see_no 'Dialog'
keys C
see 'in classic colours'
see 'Draw.*Prepare'
keys N
see 'Frame 321 .*over budget'
see 'Draw 22.5 ms'
keys l
see "Google's legend"
keys q q
see_restored 0

# With no app, the form follows the one on the screen.
mkdir -p config/passtime
echo "default_device: $device" >config/passtime/config.yaml
home 100 30
keys n Up Right
see 'Application +\(the app on the screen\)'
see 'Graphics API +\(\*\) Vulkan +\( \) GLES \(ANGLE\)'
see 'Capture files'
see_no 'Environment|Working directory|Zink'
keys Enter
see 'com.example.app/.Main'
see 'delay.*input.*animation.*layout'
keys q
see 'Saved .*live'

# The second API of a phone is ANGLE, which needs a debuggable app.
home 100 30
keys n Up Up Left
see 'Device +\(\*\) local ready +\( \) adb:[0-9.:]+ *$'
see 'OpenGL \(Zink\)'
keys Right && see_no 'Zink'
keys Down Down Down Down Down Right
see '\(\*\) GLES \(ANGLE\)'
keys Enter
see 'gl only for a debuggable app'

launch 100 30 "$passtime" system -d "$device" --choose --manual
see '\[x\] gpu.counter.5 +% Busy'
see '\[ \] gpu.counter.8'
keys End Enter Up Enter Home Enter
see 'Ready'
keys c
see 'Recording: [0-9.]*[1-9]'
keys c
see 'RenderThread \[7\]'
see 'Vertex stalls +80'
see_no '% Busy'
keys / Render Enter n
see 'RenderThread \[7\], in CPU scheduling: CPU 0'
keys q
see_restored 0
