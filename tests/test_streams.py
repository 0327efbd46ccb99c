"""Pipes, sockets and terminals, blocking or not, that deliver a line in any pieces."""

import io
import os
import pty
import select
import socket
import subprocess
import sys
import time
import tty
from contextlib import contextmanager

import pytest

import ttt
from processes import SHIM

PAUSE = 0.05  # Seconds in which the player finds its stream empty, or full.


def socket_pair():
    return [end.detach() for end in socket.socketpair()]


def terminal():
    master, slave = pty.openpty()
    tty.setraw(slave)  # Or the terminal would itself gather lines and turn CR into LF.
    return slave, master


each_stream = pytest.mark.parametrize("connect", [os.pipe, socket_pair, terminal])


@contextmanager
def player(**streams):
    with subprocess.Popen([*SHIM, "-traceoff"], bufsize=0, **streams) as process:
        try:
            yield process
        finally:
            process.kill()


def receive(descriptor, size):
    received = b""
    while len(received) < size:
        assert select.select([descriptor], [], [], 30)[0], "the player is silent"
        chunk = os.read(descriptor, size - len(received))
        assert chunk, "the player has quit"
        received += chunk
    return received


@each_stream
@pytest.mark.parametrize("blocking", [True, False])
def test_a_line_is_answered_when_its_end_arrives_and_no_sooner(connect, blocking):
    theirs, ours = connect()
    os.set_blocking(theirs, blocking)
    with player(stdin=theirs, stdout=subprocess.PIPE) as process:
        for pieces, reply in [
            ([b"NX\r"], b"XB2\n"),
            ([b"\n", b"O", b"B1", b"\n"], b"XA1\n"),
            ([b"\xef", b"\xbb\xbfOC", b"3\r"], b"XA3\n"),
            ([b"OA2".ljust(1024), b" ", b"\r\n"], b"E\n"),
        ]:
            for piece in pieces:
                time.sleep(PAUSE)
                os.write(ours, piece)
            assert receive(process.stdout.fileno(), len(reply)) == reply
        assert os.get_blocking(theirs) == blocking  # The parent shares this setting.
        os.close(ours)
        assert (process.wait(30), process.stdout.read()) == (0, b"")
    os.close(theirs)


@each_stream
def test_every_reply_reaches_a_slow_reader_of_a_non_blocking_stream(connect, tmp_path):
    ours, theirs = connect()
    os.set_blocking(theirs, False)
    (tmp_path / "messages").write_bytes(b"NOXA1\n" + b"W\n" * 50_000)
    with open("messages") as messages, player(stdin=messages, stdout=theirs) as process:
        while select.select([], [theirs], [], 0)[1] and process.poll() is None:
            time.sleep(PAUSE)
        time.sleep(PAUSE)
        assert receive(ours, 100_004) == b"OB2\n" + b"A\n" * 50_000
        assert process.wait(30) == 0
    os.close(ours)
    os.close(theirs)


def test_it_waits_for_input_without_spinning(monkeypatch):
    theirs, ours = os.pipe()
    os.set_blocking(theirs, False)
    pieces = [b"N", b"X\n"]

    def wait(readable, writable, exceptional):
        assert [stream.fileno() for stream in readable] == [theirs]
        os.write(ours, pieces.pop(0))

    monkeypatch.setattr(ttt, "select", wait)
    with open(theirs, "rb") as stream:
        assert next(ttt._read_lines(stream)) == b"NX"
    os.close(ours)


def test_a_reply_that_goes_a_byte_at_a_time_arrives_whole(monkeypatch):
    write = os.write
    monkeypatch.setattr(os, "write", lambda descriptor, data: write(descriptor, data[:1]))
    with open("replies", "w+") as stream:
        assert ttt._send(stream, "XB2")
        stream.seek(0)
        assert stream.read() == "XB2\n"


def test_a_program_that_calls_main_may_feed_it_from_memory(monkeypatch, capfd):
    monkeypatch.setattr(sys, "argv", ["ttt"])
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"NX\n")))
    assert (ttt.main(), capfd.readouterr().out) == (0, "XB2\n")
