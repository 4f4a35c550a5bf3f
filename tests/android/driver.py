"""A made-up GPU driver, whose counters follow the stretches that the test layer's "busy-log" wrote
to $PHONE/busy. Whatever its length, each stretch has 1,000 vertex stalls, 5,000 fragments, 7 ALU
operations for each of those, and is 40% busy."""
import time

from made_up import *

AHEAD = 14 * 86400 * 10**9  # BOOTTIME, of MONOTONIC
OTHER_PID = 4_000_000


def stage(pid, start, end):
    return packet(8, AHEAD + start, 10, pid, 12, message(23, message(1, 1, 2, pid)),
                  53, message(2, end - start, 5, 1, 13, 1, 14, 2))


def samples(busy, began, ended, period, wanted):
    step = period * 11 // 10
    for start in range(began, ended, step):
        while busy and busy[0][1] <= start:
            busy = busy[1:]
        share = sum((min(end, start + step) - max(begin, start)) / (end - begin)
                    for begin, end in busy if begin < start + step)
        values = {3: 5000e9 * share / step, 5: 40.0 * (share > 0), 8: 1000.0 * share, 9: 7.0 * (share > 0)}
        yield packet(8, AHEAD + start + step, 52, counter_values(*((n, values[n]) for n in wanted)))


def make_loop_trace(phone, asked, began):
    """With $PHONE/other-app, that app draws throughout."""
    ended = time.monotonic_ns()
    busy = [tuple(map(int, line.split())) for line in (phone / "busy").read_text().splitlines()]
    trace = [snapshot((6, AHEAD + began), (3, began))]
    if "gpu.renderstages" in asked["sources"]:
        own = int(next((phone / "running").iterdir()).read_text())
        trace.append(stage(own, began, ended))
        if (phone / "other-app").exists():
            trace.append(packet(2, message(1, message(1, OTHER_PID, 3, "com.example.video"))))
            trace.append(stage(OTHER_PID, began, ended))
    if "counters" in asked:
        trace += samples(busy, began, ended, asked["period"], asked["counters"])
    return b"".join(trace)
