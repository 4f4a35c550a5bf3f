"""read_export.py FILE: a PNG's size and some pixels, or a Perfetto trace's content, as JSON.

It fails on a trace that Perfetto would import with losses: an event on a track that was not
described, or slices that overlap on one track.
"""
import json
import struct
import sys
import zlib


def varint(data, at):
    value = shift = 0
    while True:
        value |= (data[at] & 127) << shift
        at, shift = at + 1, shift + 7
        if data[at - 1] < 128:
            return value, at


def fields(data):
    at = 0
    while at < len(data):
        key, at = varint(data, at)
        if key & 7 == 1:
            value, at = struct.unpack_from("<d", data, at)[0], at + 8
        else:
            value, at = varint(data, at)
            if key & 7 == 2:
                value, at = data[at : at + value], at + value
        yield key >> 3, value
    assert at == len(data)


def argument(data):
    of = dict(fields(data))
    name = of.pop(10).decode()
    ((kind, value),) = of.items()
    return name, {2: bool, 4: int, 5: float, 6: bytes.decode}[kind](value)


def read_trace(data):
    paths, is_counter, last_end, begun = {0: []}, {}, {}, {}
    slices, levels = [], {}
    for number, packet in fields(data):
        packet = dict(fields(packet))
        assert number == 1 and packet[10] > 0
        if 60 in packet:
            track = dict(fields(packet[60]))
            paths[track[1]] = paths[track.get(5, 0)] + [track[2].decode()]
            is_counter[track[1]] = 8 in track
            continue
        time, event = packet[8], dict(fields(packet[11]))
        track = event[11]
        assert is_counter[track] == (event[9] == 4) and time >= last_end.get(track, 0)
        last_end[track] = time
        if event[9] == 4:
            levels.setdefault(paths[track][-1], []).append([time, event[44]])
        elif event[9] == 1:
            assert track not in begun
            arguments = dict(argument(value) for key, value in fields(packet[11]) if key == 4)
            begun[track] = {"path": paths[track], "track": track, "name": event[23].decode(),
                            "start": time, "args": arguments}
        else:
            slices.append({**begun.pop(track), "end": time})
    assert not begun
    return {"slices": slices, "levels": levels}


def read_png(data):
    width, height, depth, colour = struct.unpack_from(">IIBB", data, 16)
    assert (depth, colour) == (8, 2)
    at, packed = 8, b""
    while at < len(data):
        size, kind = struct.unpack_from(">I4s", data, at)
        packed += data[at + 8 : at + 8 + size] if kind == b"IDAT" else b""
        at += size + 12
    rows = zlib.decompress(packed)
    assert len(rows) == height * (1 + 3 * width)
    # No filter changes the first pixel.
    return {"size": [width, height], "first": list(rows[1:4])}


with open(sys.argv[1], "rb") as file:
    content = file.read()
print(json.dumps(read_png(content) if content.startswith(b"\x89PNG") else read_trace(content)))
