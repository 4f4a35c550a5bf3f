"""Replays an .rdc file with RenderDoc's own module, and prints its draws and dispatches."""
import sys

import renderdoc as rd


def count(actions, flag):
    return sum(bool(a.flags & flag) + count(a.children, flag) for a in actions)


environment = rd.GlobalEnvironment()
# That would run on a thread of its own, whose setenv can crash a getenv of the replay's.
environment.enumerateGPUs = False
rd.InitialiseReplay(environment, [])
file = rd.OpenCaptureFile()
result = file.OpenFile(sys.argv[1], "", None)
if result.OK():
    result, replay = file.OpenCapture(rd.ReplayOptions(), None)
if not result.OK():
    sys.exit(result.Message())
actions = replay.GetRootActions()
print(f"[{count(actions, rd.ActionFlags.Drawcall)},{count(actions, rd.ActionFlags.Dispatch)}]")
replay.Shutdown()
file.Shutdown()
rd.ShutdownReplay()
