#!/bin/bash
# After a failure, the form offers the settings that may help.
# shellcheck source=tests/terminal/lib.sh
. "$SOURCE/tests/terminal/lib.sh"
cd "$work"
mkdir -p config/passtime
cat >opengl <<END
#!/bin/sh
[ "\$GALLIUM_DRIVER" = zink ] || exit 0
exec $BUILD/tests/bin/passtime-steps draw=4
END
chmod +x opengl
cat >config/passtime/config.yaml <<END
presets:
  a-opengl: {command: $work/opengl, window: 3, process: nobody, loops: 2, no-capture: yes}
  b-loading: {command: sleep 600, watchdog: 1}
END
start() {
    home 80 24 && keys n && see '▶ Application'
    keys -l "$1" && see "▶ $1" && keys Enter Down Enter
}
# offers TEXT: the failure has that offer, and no advice about flags.
offers() {
    patience=60 see "▶ $1" && see 'Try again with'
    lacks ' --[a-z]' || fail 'it names a flag'
}

start a-opengl
offers 'Process name: any' && see 'no process named nobody' && keys Enter
offers 'Graphics API: OpenGL \(Zink\)' && keys Enter
offers 'Window: 1' && keys Enter
offers 'Frame to take: 4' && keys Escape
see_no 'Try again with' && see 'Window +1' && see '\(\*\) OpenGL' && see 'Frame to take +60'
keys Enter && offers 'Frame to take: 4' && keys Enter
patience=60 see 'Render Stages' && see '▶ .*Final'

start b-loading
offers 'Graphics API: OpenGL \(Zink\)' && see 'no frame for 1 s'
keys Down && offers 'Seconds to wait: 4' && keys Enter
offers 'Graphics API' && see 'no frame for 4 s' && see 'Seconds to wait: 16'
