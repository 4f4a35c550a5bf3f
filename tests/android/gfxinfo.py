"""Stands in for `dumpsys gfxinfo PROCESS framestats`, with made-up frames 10 ms apart.

Each call takes the process a step further. $PHONE/dialog holds a second window's visibility."""
import os
import sys
from pathlib import Path

from made_up import MS, block, dump, frame, window

DRAWN = [20, 50, 50, 300, 330]  # so 130 frames leave the ring unseen, and one more is unfinished
phone, process = Path(os.environ["PHONE"]), sys.argv[1]
polls = phone / f"polls-{process}"
step = polls.stat().st_size if polls.exists() else 0
polls.write_text("." * (step + 1))
drawn = DRAWN[min(step, len(DRAWN) - 1)]
api = int((phone / "props/ro.build.version.sdk").read_text())
profiling = phone / "props/debug.hwui.profile"

rows = [frame(10**12 + i * 10 * MS, slow=21 * MS * (i == 320)) for i in range(drawn)][-120:]
unfinished = step < len(DRAWN) - 1
if unfinished:
    rows[-1]["FrameCompleted"] = 0
if (phone / "no-views").exists():
    body = block([])
elif api >= 23:
    body = block(rows, 23 if api >= 31 else 16)
elif profiling.exists() and profiling.read_text() == "true":
    body = "\tDraw\tPrepare\tProcess\tExecute\n" + "\t1,00\t2,00\t3,00\t4,00\n" * (5 if step < 2 else 0)
else:
    body = ""
package = process.split(":")[0]
windows = [window("Web" if ":" in process else "Main", body, package, total=drawn - unfinished)]
if (phone / "dialog").exists():
    windows.append(window("Dialog", block([frame(10**12)]), package, root="d1",
                          visibility=int((phone / "dialog").read_text() or 0)))
print(dump(*windows, package=process, pid=100 + len(process), total=drawn - unfinished))
