## passtime's configuration. Copy this file to ~/.config/passtime/config.yaml, and take the "# "
## off the lines that you want. Flags beat everything here.

## Where `passtime frame` saves profiles. The default is the current folder.
# output: ~/profiles

## What -d takes, besides local, ssh:HOST and adb:SERIAL. A path is a path on that device.
# devices:
#   deck: ssh:deck@steamdeck
#   phone: ssh:lab/adb:1A2B3C4D
#   lab:
#     address: ssh:lab
#     ssh_options: -p 2222 -J gateway
#     link_timeout: 60                    # seconds of silence before the link counts as lost
#     hold_timeout: 900                   # seconds for which an idle view keeps the app held
#     stop_timeout: 30                    # seconds that an app has to end before it is killed
#     gpu: RTX                            # its number, or a part of its name
#     env: {DISPLAY: ":0"}                # for every program that passtime runs there
#     agent: /opt/passtime/bin/passtime-agent
#     gfxreconstruct: /opt/vulkan/bin     # the folder of gfxrecon-replay
#     renderdoc: /opt/renderdoc/lib/librenderdoc.so
#     angle: /opt/angle/out/Release
#     cache_limit: 50 GB

## The device to use without -d.
# default_device: local

## Programs and libraries on this machine.
# tools:
#   ssh: ssh
#   adb: ~/Android/Sdk/platform-tools/adb
#   gfxreconstruct: ~/vulkan/x86_64/bin
#   renderdoc: ~/renderdoc/lib/librenderdoc.so
#   angle: ~/angle/out/Release

## How much each device keeps of old captures.
# cache_limit: 5 GB

## For `passtime frame --preset NAME`: a command, and any options of `passtime frame`.
# presets:
#   cube: vkcube
#   shadow:
#     command: glmark2 -b shadow
#     gl: zink
#     frame: 200
#   game:
#     command: [./game, --level, the docks]
#     device: lab
#     cwd: /srv/game
#     env: {GAME_VSYNC: 0}
#     after: 20
#     counters: overdraw
#     isolate: yes

## For `passtime frame --counters NAME`: ids, patterns and earlier sets. counter_sets.yaml has the
## sets that are built in.
# counter_sets:
#   overdraw: [pixels, clipping_primitives]
#   memory: [hw_*bytes*, hw_*cache*]

## An action's keys. keys.yaml has all the actions and their defaults.
# keys:
#   zoom_in: [w, f2]
#   quit: [q, ctrl-x]

## TEXT, "TEXT on BACKGROUND" or "on BACKGROUND": a name, 0 to 255, or "#RRGGBB" in quotes.
# colours:
#   accent: magenta
#   render: black on 214
#   compute: "on #87d7af"
