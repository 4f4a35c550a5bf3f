"""Stands in for `dumpsys SurfaceFlinger --latency LAYER`, with made-up buffers at 60 Hz.

$PHONE/drawing names the layers that have any. Each call takes one a step further."""
import os
import sys
from pathlib import Path

MS, PERIOD, PENDING = 10**6, 8_333_333, 2**63 - 1
SHOWN = [21, 61, 61, 301, 341]  # so some leave the ring unseen; then it freezes
phone, layer = Path(os.environ["PHONE"]), sys.argv[1]
rows = []
if layer in (phone / "drawing").read_text().splitlines():
    polls = phone / f"polls-{layer.rsplit('#')[-1]}"
    step = polls.stat().st_size if polls.exists() else 0
    polls.write_text("." * (step + 1))
    shown = 10**12
    for i in range(SHOWN[min(step, len(SHOWN) - 1)]):
        # Buffer 40 is queued late, and the GPU is slow with buffer 50.
        shown += PERIOD * {40: 12, 50: 8}.get(i, 2) + 200_000 * (1 if i % 2 else -1)
        rows.append((shown - (80 if i == 50 else 22) * MS, shown, shown - 18 * MS))
    rows.append((shown, PENDING, PENDING))
print(PERIOD)
for row in ([(0, 0, 0)] * 127 + rows)[-127:]:
    print(*row, sep="\t")
print()
