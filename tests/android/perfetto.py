"""Stands in for Android's perfetto. It writes what was asked of it to $PHONE/asked.json, and then a
made-up trace with just that; or $PHONE/trace, if there is one. With $PHONE/busy, the trace is
driver.py's."""
import json
import os
import signal
import sys
import time
from pathlib import Path

from driver import make_loop_trace
from made_up import *

phone = Path(os.environ["PHONE"])
TIMELINE = "android.surfaceflinger.frametimeline"
BOOT = 5 * 10**12  # when CLOCK_MONOTONIC reads 10^12, as at the first frame of gfxinfo.py
COUNTERS = (counter_spec(3, "Fragments", [39], [22], 9, 1) + counter_spec(5, "% Busy", [37], [], 9, 1)
            + counter_spec(8, "Vertex stalls") + message(2, message(2, 2, 3, "shader", 5, [3, 5, 8]))
            + message(3, 2 * MS, 4, 100 * MS) + counter_spec(9, "ALU", [], [39]) * (phone / "busy").exists())


def producer_runs():
    try:
        return b"producer" in Path(f"/proc/{int((phone / 'producer').read_text())}/cmdline").read_bytes()
    except (OSError, ValueError):
        return False


def make_trace(asked):
    trace = snapshot((6, BOOT), (3, 10**12))
    events = asked.get("events", [])
    if "sched/sched_switch" in events:
        trace += ftrace(0, extra=compact([BOOT, BOOT + 30 * MS], [7, 0], ["RenderThread", ""]))
    if "power/cpu_frequency" in events:
        trace += ftrace(0, message(1, BOOT, 11, message(1, 1800000, 2, 0)))
    if "gpu.renderstages" in asked["sources"]:
        labels = message(24, message(1, 1, 2, "Graphics"), 24, message(1, 2, 2, "Binning"))
        trace += packet(8, BOOT + MS, 10, 4, 12, labels, 53, message(2, 2 * MS, 13, 1, 14, 2))
    if TIMELINE in asked["sources"]:
        for number, layer in enumerate((phone / "timeline").read_text().split("\n"), 1):
            trace += timeline_frame(number, layer or None, BOOT + number * MS, BOOT + 20 * MS, BOOT + 10 * MS)
    if "gpu.counters.made_up" in asked["sources"] and producer_runs():
        trace += packet(52, message(1, COUNTERS))
        for when in (BOOT, BOOT + 30 * MS):
            trace += packet(8, when, 52, counter_values(*((n, 10.0 * n) for n in asked["counters"])))
    return trace


def read_config(config):
    asked = {"duration": fields(config, 3)[0], "sources": []}
    for source in fields(config, 2):
        source = fields(source, 1)[0]
        asked["sources"].append(fields(source, 1)[0].decode())
        for own in fields(source, 100):
            asked["events"] = [name.decode() for name in fields(own, 1)]
        for own in fields(source, 108):
            asked.update(period=fields(own, 1)[0], counters=fields(own, 2))
    return asked


if sys.argv[1:] == ["--query-raw"]:
    sources = [message(1, "linux.ftrace")] + [message(1, "gpu.counters.made_up", 5, COUNTERS)] * producer_runs()
    sources += [message(1, "gpu.renderstages")] * (phone / "render-stages").exists()
    sources += [message(1, TIMELINE)] * (phone / "timeline").exists()
    sys.stdout.buffer.write(b"".join(message(2, message(1, source)) for source in sources))
    sys.exit()

assert sys.argv[1:5] == ["--background", "-c", "-", "-o"] and "/misc/perfetto-traces/" in sys.argv[5]
asked = read_config(sys.stdin.buffer.read())
began = time.monotonic_ns()
out = open(sys.argv[5], "xb")
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM, signal.SIGHUP])
if pid := os.fork():
    (phone / "tracer").write_text(str(pid))
    (phone / "asked.json").write_text(json.dumps(asked))
    print(pid)
    sys.exit()
os.setsid()
for descriptor in range(3):
    os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
signal.sigtimedwait([signal.SIGTERM], min(asked["duration"] / 1000, 120))
out.write((phone / "trace").read_bytes() if (phone / "trace").exists()
          else make_loop_trace(phone, asked, began) if (phone / "busy").exists() else make_trace(asked))
out.close()
