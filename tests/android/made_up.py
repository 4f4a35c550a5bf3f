"""Made-up gfxinfo dumps and Perfetto traces: none of this comes from a phone.

Field numbers are written out here, so that a mistake in passtime's schema shows."""
import struct

MS = 1_000_000

# ---- gfxinfo ----

STAGES = "HandleInputStart AnimationStart PerformTraversalsStart DrawStart".split()
RENDER = "SyncQueued SyncStart IssueDrawCommandsStart SwapBuffers FrameCompleted".split()
QUEUE = "DequeueBufferDuration QueueBufferDuration GpuCompleted".split()
OLD = "Flags IntendedVsync Vsync OldestInputEvent NewestInputEvent".split() + STAGES + RENDER + QUEUE


def modern(middle):
    return ("Flags FrameTimelineVsyncId IntendedVsync Vsync InputEventId".split() + STAGES
            + ["FrameDeadline"] + middle.split() + RENDER + QUEUE
            + "SwapBuffersCompleted DisplayPresentTime CommandSubmissionCompleted".split())


COLUMNS = {14: OLD[:14], 16: OLD[:16], 17: OLD,
           22: modern("FrameInterval FrameStartTime")[:-1],
           23: modern("FrameInterval FrameStartTime"),
           24: modern("FrameStartTime FrameInterval WorkloadTarget"),
           25: modern("FrameStartTime FrameInterval WorkloadTarget AnimationTime")}


def frame(vsync, period=8_333_333, slow=0, **changes):
    """Its stages take 0.1 to 0.8 ms in turn, with `slow` more in draw, and a stall of 1 ms."""
    row = {"Flags": 0, "IntendedVsync": vsync, "Vsync": vsync, "InputEventId": -7,
           "OldestInputEvent": 2**63 - 1, "FrameDeadline": 2**63 - 1, "DisplayPresentTime": -2,
           "FrameInterval": period, "FrameStartTime": vsync + 5}
    for name, step in zip(STAGES + RENDER, (1, 2, 3, 4, 5, 10, 6, 7, 8)):
        vsync += step * MS // 10 + (slow if name == "SyncQueued" else 0)
        row[name] = vsync
    return {**row, "GpuCompleted": vsync, "CommandSubmissionCompleted": row["SwapBuffers"] + MS // 10,
            **changes}


def block(rows, columns=23):
    names = COLUMNS[columns]
    swapped = {"FrameInterval": "FrameStartTime", "FrameStartTime": "FrameInterval"}
    under = [swapped.get(name, name) if columns in (22, 23) else name for name in names]
    lines = ["".join(f"{row.get(name, 0)}," for name in under) for row in rows]
    return "\n".join(["---PROFILEDATA---", ",".join(names) + ",", *lines, "---PROFILEDATA---", ""])


def window(activity, body, package="com.example.app", visibility=0, root="1a2b", total=None):
    return (f"\t{package}/{package}.{activity}/android.view.ViewRootImpl@{root} "
            f"(visibility={visibility})\n"
            + ("" if total is None else f"Total frames rendered: {total}\nJanky frames: 1 (1%)\n")
            + body + "\n")


def dump(*windows, package="com.example.app", pid=4242, total=9):
    return (f"Applications Graphics Acceleration Info:\nUptime: 5000 Realtime: 5000\n\n"
            f"** Graphics info for pid {pid} [{package}] **\n\nTotal frames rendered: {total}\n"
            "Janky frames: 2 (22,22%)\nJanky frames (legacy): 5 (55,55%)\n50th percentile: 5ms\n"
            "Profile data in ms:\n\n" + "".join(windows) + "View hierarchy:\n\n"
            f"  {package}/{package}.Main/android.view.ViewRootImpl@1a2b\n  14 views, 21,38 kB\n")


# ---- Protocol buffers ----

def varint(number):
    number %= 2**64
    out = bytearray()
    while number > 127:
        out.append(number & 127 | 128)
        number >>= 7
    return bytes(out) + bytes([number])


def message(*pairs):
    """Takes field numbers and values in turn. A list is packed."""
    out = b""
    for field, value in zip(pairs[::2], pairs[1::2]):
        if isinstance(value, float):
            out += varint(field << 3 | 1) + struct.pack("<d", value)
        elif isinstance(value, int):
            out += varint(field << 3) + varint(value)
        else:
            data = (value.encode() if isinstance(value, str)
                    else b"".join(map(varint, value)) if isinstance(value, list) else value)
            out += varint(field << 3 | 2) + varint(len(data)) + data
    return out


def fields(data, wanted):
    """The values of one field, in a message that has only integers and bytes."""
    def take():
        nonlocal data
        size = next(i for i, byte in enumerate(data) if byte < 128) + 1
        head, data = data[:size], data[size:]
        return sum((byte & 127) << 7 * i for i, byte in enumerate(head))
    found = []
    while data:
        tag, value = take(), take()
        if tag & 7 == 2:
            value, data = data[:value], data[value:]
        found += [value] * (tag >> 3 == wanted)
    return found


def packet(*pairs):
    return message(1, message(*pairs))


def snapshot(*readings, sequence=1):
    clocks = b"".join(message(1, message(1, clock, 2, time)) for clock, time in readings)
    return packet(6, clocks, 10, sequence)


def ftrace(cpu, *events, extra=b""):
    return packet(1, message(1, cpu) + b"".join(message(2, event) for event in events) + extra, 10, 2)


def switch(time, before, after, name):
    return message(1, time, 2, before, 4, message(1, "x", 2, before, 4, 1, 5, name, 6, after))


def compact(times, tids, names):
    steps = [time - before for time, before in zip(times, [0] + times)]
    table = sorted(set(names))
    return message(4, b"".join(message(5, name) for name in table) + message(
        1, steps, 2, [1] * len(tids), 3, tids, 4, [120] * len(tids),
        6, [table.index(name) for name in names]))


def counter_spec(number, name, units=(), per=(), *more):
    return message(1, message(1, number, 2, name, 3, f"About {name}.", 7, list(units), *more)
                   + b"".join(message(8, unit) for unit in per))


def counter_values(*pairs):
    return b"".join(message(2, message(1, number, 3 if isinstance(value, float) else 2, value))
                    for number, value in pairs)


def timeline_frame(cookie, layer, start, due, end, in_time=None, jank=1, more=(), clock=()):
    """Its expected and its actual slice; of SurfaceFlinger itself if `layer` is None."""
    kind, who, ruling = (1, (3, 500), (5, 7)) if layer is None else (3, (4, 4242, 5, layer), (7, 9))
    said = (() if in_time is None else (ruling[0], int(in_time))) + (ruling[1], jank) + more
    out = b""
    for actual, until in ((0, due), (1, end)):
        mark = (1, 2 * cookie + actual)
        if actual or due:
            out += packet(8, start, *clock, 76, message(kind + actual, message(
                *mark, 2, cookie, *who, *said * actual)))
        if until:
            out += packet(8, until, *clock, 76, message(5, message(*mark)))
    return out
