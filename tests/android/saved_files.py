"""Writes the made-up files of saved.sh into the current folder."""
import gzip
import zlib

from made_up import *


def save(name, content):
    with open(name, "wb") as file:
        file.write(content.encode() if isinstance(content, str) else content)


def frames(first, count):
    return [frame(10**12 + i * 10 * MS) for i in range(first, first + count)]


for count in COLUMNS:
    save(f"columns{count}.txt", dump(window("Main", block(frames(0, 3), count))))
    save(f"bare{count}.txt", "\n".join(block(frames(0, 3), count).splitlines()[2:-1]))

rows = frames(0, 10)
rows[0]["Flags"] = 1
rows[2].update(Flags=8, FrameCompleted=3)
rows[4].update(FrameCompleted=7 * 10**16, GpuCompleted=0)
rows[5]["DrawStart"] = "1.00001E+12"
rows[7] = frame(rows[6]["IntendedVsync"], slow=20 * MS)
rows[9]["FrameCompleted"] = 0
clean = dump(window("Main", block(rows)), window("Main", block(frames(0, 2)), root="ff", visibility=8),
             window("Empty", block([]), root="e"), window("Straße\033[2J", block(frames(5, 1)), root="d"))
save("awkward.txt", clean)
save("awkward-crlf.txt", "\ufeff" + clean.replace("\n", "\r\r\n").replace("\t", "    "))
save("awkward-utf16.txt", clean.replace("\n", "\r\n").encode("utf-16"))
save("awkward-utf16be.txt", ("\ufeff" + clean).encode("utf-16-be"))
save("awkward-prompt.txt", "\n$ adb shell dumpsys gfxinfo com.example.app framestats\n" + clean)
save("awkward-gzip.txt", gzip.compress(clean.encode()))
save("polled.txt", "".join(dump(window("Main", block(frames(first, 120)), total=first + 120))
                           for first in (0, 0, 50, 200, 320)))
save("logged.txt", block(frames(0, 5) + frames(2, 5)))
save("untitled.txt", block(frames(4, 5)) + block(frames(0, 2)) + block(frames(6, 4))
     + "Window: popup\n" + block(frames(0, 3)))
save("three.txt", dump(window("Main", "\tDraw\tProcess\tExecute\n\t1,50\t2,25\t20,00\n"
                              "\t1,5x\t2,25\t2,00\n\t0,50\t0,75\t1,00\n\t0,50\t0,75\t1")))
save("both.txt", dump(window("Main", "\tDraw\tPrepare\tProcess\tExecute\n\t1.00\t1.00\t1.00\t1.00\n"
                             + block(frames(0, 1), 14))))
# At 120 Hz with three buffers, a frame has more than one period. The first three are late.
rows = [frame(10**12 + i * 8_333_333, slow=slow * MS) for i, slow in enumerate([13, 13, 12] + [6] * 6 + [20])]
for row in rows:
    row["FrameDeadline"] = row["IntendedVsync"] + 16 * MS
rows[8]["FrameDeadline"] = 2**63 - 1
rows[9]["FrameDeadline"] += 9 * MS
rows[4]["GpuCompleted"] = -1
rows[5]["GpuCompleted"] -= 2 * 10**9
save("deadlines.txt", dump(window("Main", block(rows))))
save("deadlines-bare.txt", "\n".join(block(rows, 24).splitlines()[2:-1]))
for row in rows:
    row["FrameCompleted"] = row["GpuCompleted"] = row["SwapBuffers"] + 100 * MS
save("gpu-bound.txt", dump(window("Main", block(rows))))
idle = dump(window("Main", block([])), package="com.example.idle", pid=1, total=0)
save("processes.txt", idle * 5
     + dump(window("Bar", block([frame(10**9), frame(10**12)]), "com.example.bar"), package="com.example.bar", pid=2)
     + dump(window("Main", block(frames(0, 3)))))
save("processes-summary.txt", idle + dump())
save("summary.txt", dump(window("Main", "", total=3)))
save("failure.txt", "Applications Graphics Acceleration Info:\nFailure while dumping the app: x\n")
save("absent.txt", "No process found for: com.example.app\n")

T = 5 * 10**12
HEAD = snapshot((6, T), (3, T - 10**12), (5, T - 10**11)) + packet(999, "from the future")
CPU = (ftrace(1, switch(T, 0, 7, "render"), message(1, T + MS, 13, message(1, 1)),
              switch(T + 2 * MS, 7, 0, "swapper"), message(1, T + 6 * MS, 11, message(1, 900000, 2, 0)))
       + ftrace(0, message(1, T + 2 * MS, 11, message(1, 300000, 2, 0)),
                message(1, T, 332, message(1, 0, 2, 400000)),
                message(1, T + 5 * MS, 509, message(1, 200, 2, 0)),
                extra=compact([T, T + MS, T + 4 * MS, T + 10 * MS], [7, 0, 8, 0], ["render", "", "app", ""]))
       + packet(2, message(1, message(1, 8, 3, "com.example.app"), 2, message(1, 7, 3, 8))))
LABELS = message(24, message(1, 1, 2, "Graphics"), 24, message(1, 2, 2, "Binning", 3, "Sorts."))
GPU = (packet(8, T + MS, 10, 3, 53, message(2, MS, 3, 0, 4, 1))
       + packet(10, 3, 53, message(7, message(2, message(1, "Old"), 3, message(1, "A"), 3, message(1, "B"))))
       + packet(10, 4, 13, 1, 12, LABELS, 59, message(58, 3))
       + packet(10, 5, 13, 1, 12, LABELS.replace(b"Binning", b"Compute"))
       + snapshot((6, T), (64, 0), sequence=5)
       + packet(8, T - 10**12 + 3 * MS, 10, 4, 53, message(2, 2 * MS, 13, 1, 14, 2))
       + packet(8, T - 10**12 + 2 * MS, 10, 4, 53, message(2, 2 * MS, 13, 1, 14, 2, 17, "shadow"))
       + packet(8, 7 * MS, 58, 64, 10, 5, 53, message(2, MS, 13, 1, 14, 2))
       + packet(8, T, 10, 6, 52, counter_values((1, 10), (9, 1)))
       + packet(8, 0, 10, 6, 52, message(1, counter_spec(1, "Read", [7], [22]) + counter_spec(2, "Unused")))
       + packet(8, T + 4 * MS, 10, 6, 52, counter_values((1, 30.5)))
       + packet(8, T + MS, 10, 6, 52, counter_values((1, 2)))
       + packet(10, 7, 12, message(47, message(1, 1, 2, counter_spec(1, "Ahead", [37], [], 11, 2), 3, 1)))
       + packet(8, T, 10, 7, 52, counter_values((1, 50.0)) + message(4, 1))
       + packet(8, T + 5 * MS, 10, 7, 52, counter_values((1, 0.0)) + message(4, 1)))
whole = HEAD + CPU + GPU
save("trace.pftrace", whole)
save("trace-zlib.pftrace", HEAD + packet(50, zlib.compress(CPU)) + packet(50, zlib.compress(GPU)))
raw_zstd = b"\x28\xb5\x2f\xfd\x00\x50" + (len(CPU + GPU) << 3 | 1).to_bytes(3, "little") + CPU + GPU
save("trace-zstd.pftrace", HEAD + packet(133, raw_zstd))
save("trace-gzip.pftrace", gzip.compress(whole))
save("cut.pftrace", whole[:-3])
save("damaged.pftrace", HEAD + CPU + packet(50, b"junk") + message(1, b"\xff") + b"\xffjunk" + GPU)
save("lossy.pftrace", HEAD + ftrace(0, switch(T, 0, 7, "a"), switch(T + MS, 7, 8, "b"))
     + ftrace(0, extra=message(3, 1) + compact([T + 50 * MS, T + 52 * MS], [9, 5], ["c", "d"]))
     + ftrace(0, switch(T + 90 * MS, 6, 0, "")) + packet(8, 5, 58, 200, 52, counter_values((1, 1))))
turn = compact([T - 10**12, T - 10**12 + MS], [7, 0], ["a", ""])
save("old-kernel.pftrace", HEAD + ftrace(0, extra=message(5, 2) + turn))
save("dropped.pftrace", HEAD + packet(10, 2, 42, 1, 1, message(2, switch(T, 0, 7, "a")))
     + packet(10, 2, 42, 1, 1, compact([T + MS, T + 3 * MS], [8, 0], ["b", ""])))
APP = "TX - com.example.app/.Main#7"


def timeline(**options):
    def at(number, layer, took, *ruling, due=16, **more):
        start = T + number % 10 * 20 * MS
        return timeline_frame(number, layer, start, due and start + due * MS, took and start + took * MS,
                              *ruling, **more, **options)
    return b"".join([at(3, APP, 20, True, 128), at(1, APP, 5, True), at(2, APP, 30, False, 64 | 16),
                     at(4, APP, 17), at(5, APP, 4, True, more=(6, 4)), at(6, APP, 0),
                     at(7, APP, 2, False, 64, due=0, more=(10, 2)), at(11, "TX - leash", 1, more=(11, 0)),
                     at(12, "TX - StatusBar#1", 3, True)]
                    + [at(20 + i, None, 15, i != 2, 16 if i == 2 else 1) for i in range(8)])


save("timeline.pftrace", timeline())
save("timeline-monotonic.pftrace", timeline(clock=(58, 3)))
save("timeline-mixed.pftrace", timeline(clock=(58, 3)) + HEAD + CPU)
save("timeline-game.pftrace", timeline_frame(1, None, T, T + MS, T + MS))
save("other.pftrace", HEAD + packet(8, T, 11, message(9, 1, 23, "a track event")))
save("bomb.pftrace", HEAD + packet(50, zlib.compress(bytes(40 << 20))))
save("claims.pftrace", HEAD + CPU + b"\n" + varint(1 << 40) + bytes(100))
