"""Opens made-up Perfetto traces of 10 and 100 MB, each as dense as its kind of data gets."""
import os
import random
import subprocess
import sys
import time

sys.path.insert(0, os.path.join(os.path.dirname(__file__), "..", "android"))
from made_up import *

random.seed(1)
SWITCHES = 400
STEPS = b"".join(varint(random.randrange(5_000, 200_000)) for _ in range(SWITCHES - 1))
TIDS = [random.randrange(1, 3000) for _ in range(SWITCHES)]
REST = message(2, [1] * SWITCHES, 3, TIDS, 4, [120] * SWITCHES, 6, [0] * SWITCHES, 5, "thread")
VALUES = counter_values(*((number, random.random()) for number in range(30)))


def compact_sched(i):
    """With no idle time and no wakings, which a real trace has, and which cost no memory."""
    steps = varint(10**12 + i // 8 * 100 * MS) + STEPS
    return ftrace(i % 8, extra=message(4, message(1, steps) + REST))


def timed(rests):
    """Packets a millisecond apart, which take the rests in turn."""
    heads = [packet(8, 10**12, 10, 3, *rest).split(varint(10**12)) for rest in rests]
    return lambda i: varint(10**12 + i * MS).join(heads[i % len(heads)])


KINDS = {"scheduling": compact_sched, "counters": timed([(52, VALUES)]),
         "render stages": timed([(53, message(1, 70000, 2, MS // 2, 13, 1, 14, 2 + i)) for i in range(4)])}


def open_once(path):
    start = time.perf_counter()
    child = subprocess.Popen(["passtime", "report", path], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    assert status == 0
    return time.perf_counter() - start, usage.ru_maxrss * 1024


for kind, make in KINDS.items():
    with open("small.pftrace", "wb") as small, open("large.pftrace", "wb") as large:
        for i in range(10**9):
            data = make(i)
            if small.tell() < 10**7:
                small.write(data)
            large.write(data)
            if large.tell() >= 10**8:
                break
    rounds = [(open_once("small.pftrace"), open_once("large.pftrace")) for _ in range(3)]
    ratios = sorted(large[0] / small[0] for small, large in rounds)
    seconds, memory = min(large for _, large in rounds)
    print(f"{kind}: 100 MB opens in {seconds:.2f} s, {ratios[1]:.1f} times as long as 10 MB "
          f"({ratios[0]:.1f} to {ratios[2]:.1f}), and {memory / 1e8:.2f} times its size in memory")
os.remove("small.pftrace")
os.remove("large.pftrace")
