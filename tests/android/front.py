"""Stands before a real adbd, and does what that one never does.

front.py PORT ADBD_PORT MODE FOLDER, where MODE is:
  auth   asks for a key. FOLDER gets `signature` and `key`; it lets in when `accept` is there.
  old    hides shell_v2, takes 4096 bytes at a time, and checks the checksums.
  tls    asks for TLS.
"""
import contextlib
import os
import socket
import struct
import sys
import threading
import time

port, adbd_port, mode, folder = int(sys.argv[1]), int(sys.argv[2]), sys.argv[3], sys.argv[4]
TOKEN = bytes(range(100, 120))


def receive(peer):
    header = peer.recv(24, socket.MSG_WAITALL)
    command, arg0, arg1, length, checksum, _ = struct.unpack("<4s5I", header)
    return command, arg0, arg1, peer.recv(length, socket.MSG_WAITALL) if length else b"", checksum


def send(peer, command, arg0, arg1, payload, _=None):
    magic = ~struct.unpack("<I", command)[0] & 0xFFFFFFFF
    header = struct.pack("<4s5I", command, arg0, arg1, len(payload), sum(payload), magic)
    peer.sendall(header + payload)


def keep(name, message, kind):
    assert message[:2] == (b"AUTH", kind)
    with open(f"{folder}/{name}.new", "wb") as file:
        file.write(message[3])
    os.rename(f"{folder}/{name}.new", f"{folder}/{name}")


def authenticate(host):
    send(host, b"AUTH", 1, 0, TOKEN)
    keep("signature", receive(host), 2)
    send(host, b"AUTH", 1, 0, TOKEN)
    keep("key", receive(host), 3)
    while not os.path.exists(f"{folder}/accept"):
        time.sleep(0.05)


def carry(source, sink, strict):
    try:
        while True:
            message = receive(source)
            assert not strict or (len(message[3]) <= 4096 and sum(message[3]) == message[4])
            send(sink, *message)
    except (OSError, struct.error):
        pass
    finally:
        with contextlib.suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)


def serve(host):
    greeting = receive(host)
    if mode == "tls":
        return send(host, b"STLS", 0x01000000, 0, b"")
    if mode == "auth":
        authenticate(host)
    adbd = socket.create_connection(("127.0.0.1", adbd_port))
    for peer in (host, adbd):
        peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    send(adbd, *greeting)
    banner = receive(adbd)
    send(host, *((b"CNXN", 0x01000000, 4096, b"device::\0") if mode == "old" else banner))
    threading.Thread(target=carry, args=(adbd, host, False), daemon=True).start()
    carry(host, adbd, mode == "old")


listener = socket.create_server(("127.0.0.1", port))
while True:
    threading.Thread(target=serve, args=(listener.accept()[0],), daemon=True).start()
